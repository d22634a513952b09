const SIDE = 101;
const values = new Int32Array(SIDE * SIDE);
const sums = new Int32Array(SIDE);

/** The usual O(N²K) loop. `result[from * 101 + to]` is the value of that position, until the next call. */
export function textbookValues(tickets: ArrayLike<number>, k: number): Int32Array {
  const n = tickets.length;
  for (let i = 0; i < n; i++) sums[i + 1] = sums[i] + tickets[i];
  for (let length = 1; length <= n; length++) {
    const most = Math.min(k, length);
    for (let from = 0, to = length; to <= n; from++, to++) {
      let best = -0x40000000;
      for (let count = 1; count <= most; count++) {
        const left = (sums[from + count] - sums[from] - values[(from + count) * SIDE + to]) | 0;
        const right = (sums[to] - sums[to - count] - values[from * SIDE + to - count]) | 0;
        if (left > best) best = left;
        if (right > best) best = right;
      }
      values[from * SIDE + to] = best;
    }
  }
  return values;
}
