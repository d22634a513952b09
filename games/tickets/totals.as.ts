// AssemblyScript: the SIMD twin of totals.ts, which explains the method. Four intervals share a vector.
// Lanes past the end of a row hold rubbish that no real interval ever reads.

const ROW: usize = 104 * 4;
const NOTHING: usize = 0;
const BY_START: usize = 2 * ROW;
const BY_END: usize = 4 * ROW;
const TAIL_BY_START: usize = 6 * ROW;
const TAIL_BY_END: usize = 58 * ROW;

/** Bytes that the kernel keeps for itself at the start of memory. */
export function scratchBytes(): i32 {
  return <i32>(110 * ROW);
}

export function prepare(): void {
  for (let at: usize = 0; at < 2 * ROW; at += 16) v128.store(NOTHING + at, i32x4.splat(i32.MAX_VALUE));
}

/** Least totals over each tail of the `k` lengths before `length`, for the `rows` lengths that will ask. */
function closeBlock(table: usize, length: i32, k: i32, rows: i32, width: usize): void {
  for (let at: usize = 0; at < width; at += 16) {
    let byStart = i32x4.splat(i32.MAX_VALUE);
    let byEnd = byStart;
    let sameStart = table + <usize>(length - 1) * ROW + at;
    let sameEnd = sameStart + 4;
    for (let offset = k - 1; offset >= 0; offset--) {
      byStart = i32x4.min_s(byStart, v128.load(sameStart));
      byEnd = i32x4.min_s(byEnd, v128.load(sameEnd));
      const tail = <usize>min(offset, rows) * ROW + at;
      v128.store(tail, byStart, TAIL_BY_START);
      v128.store(tail, byEnd, TAIL_BY_END);
      sameStart -= ROW;
      sameEnd -= ROW - 4;
    }
  }
}

/** With K = 1 each window is a single interval. */
function fillSingles(sums: usize, table: usize, n: i32): void {
  for (let length = 1; length <= n; length++) {
    const row = table + <usize>length * ROW;
    const ends = sums + <usize>length * 4;
    const width = <usize>(n - length + 1) * 4;
    for (let at: usize = 0; at < width; at += 16) {
      const least = i32x4.min_s(v128.load(row - ROW + at), v128.load(row - ROW + at, 4));
      v128.store(row + at, i32x4.sub(i32x4.sub(v128.load(ends + at), v128.load(sums + at)), least));
    }
  }
}

/** `sums` is a row of prefix sums; the table follows it, and its row for length 0 is all zeros. */
export function fillTotals(sums: usize, n: i32, k: i32): void {
  const table = sums + ROW;
  if (k === 1) {
    fillSingles(sums, table, n);
    return;
  }
  let offset = 1;
  for (let length = 1; length <= n; length++) {
    const width = <usize>(n - length + 1) * 4;
    if (offset === k) {
      offset = 0;
      closeBlock(table, length, k, n - length + 1, width);
    }
    const row = table + <usize>length * ROW;
    const ends = sums + <usize>length * 4;
    const byEnd = BY_END + <usize>length * 4;
    // Where a part of the window is empty, it is read from a row of "nothing" instead of being branched around.
    const headByStart = length === 1 ? table : offset === 0 ? NOTHING : BY_START;
    const headByEnd = length === 1 ? table : offset === 0 ? NOTHING : byEnd;
    const tailByStart = length < k ? NOTHING : TAIL_BY_START + <usize>offset * ROW;
    const tailByEnd = length < k ? NOTHING : TAIL_BY_END + <usize>offset * (ROW + 4);
    for (let at: usize = 0; at < width; at += 16) {
      const start = v128.load(headByStart + at);
      const end = v128.load(headByEnd + at);
      const tails = i32x4.min_s(v128.load(tailByStart + at), v128.load(tailByEnd + at));
      const sum = i32x4.sub(v128.load(ends + at), v128.load(sums + at));
      const total = i32x4.sub(sum, i32x4.min_s(i32x4.min_s(start, end), tails));
      v128.store(row + at, total);
      v128.store(at, i32x4.min_s(start, total), BY_START);
      v128.store(byEnd + at, i32x4.min_s(end, total));
    }
    offset++;
  }
}
