// AssemblyScript: the SIMD twin of totals.ts, which explains the method. Four intervals share a vector, and each
// step does two vectors. Lanes past the end of a row hold rubbish that no real interval ever reads.

const ROW: usize = 112 * 4;
const STEP: usize = 32;
const NOTHING: usize = 0;
const BY_START: usize = 2 * ROW;
const BY_END: usize = 3 * ROW;
const TAIL_BY_START: usize = 5 * ROW;
const TAIL_BY_END: usize = 57 * ROW;

/** Bytes that the kernel keeps for itself at the start of memory. */
export function scratchBytes(): i32 {
  return <i32>(110 * ROW);
}

export function prepare(): void {
  for (let at: usize = 0; at < 2 * ROW; at += 16) v128.store(NOTHING + at, i32x4.splat(i32.MAX_VALUE));
}

/** Least totals over each tail of the `k` lengths before `length`, for the `rows` lengths that will ask. */
function closeBlock(table: usize, length: i32, k: i32, rows: i32, width: usize): void {
  const asked = min(k, rows);
  for (let at: usize = 0; at < width; at += STEP) {
    let start0 = i32x4.splat(i32.MAX_VALUE);
    let start1 = start0;
    let end0 = start0;
    let end1 = start0;
    let sameStart = table + <usize>(length - 1) * ROW + at;
    let sameEnd = sameStart + 4;
    for (let offset = k - 1; offset >= 0; offset--) {
      start0 = i32x4.min_s(start0, v128.load(sameStart));
      start1 = i32x4.min_s(start1, v128.load(sameStart, 16));
      end0 = i32x4.min_s(end0, v128.load(sameEnd));
      end1 = i32x4.min_s(end1, v128.load(sameEnd, 16));
      sameStart -= ROW;
      sameEnd -= ROW - 4;
      if (offset >= asked) continue;
      const tail = <usize>offset * ROW + at;
      v128.store(tail, start0, TAIL_BY_START);
      v128.store(tail, start1, TAIL_BY_START + 16);
      v128.store(tail, end0, TAIL_BY_END);
      v128.store(tail, end1, TAIL_BY_END + 16);
    }
  }
}

/** Up to K = 7, reading the whole window costs less than sliding it. The first rows have fewer successors. */
function fillShort(sums: usize, table: usize, n: i32, k: i32): void {
  for (let length = 1; length <= n; length++) {
    const reach = min(k, length);
    const row = table + <usize>length * ROW;
    const shift = <usize>length * 4;
    const width = <usize>(n - length + 1) * 4;
    for (let at: usize = 0; at < width; at += STEP) {
      const base = row + at - 8 * ROW;
      let least0 = i32x4.min_s(v128.load(base, 7 * ROW), v128.load(base, 7 * ROW + 4));
      let least1 = i32x4.min_s(v128.load(base, 7 * ROW + 16), v128.load(base, 7 * ROW + 20));
      if (reach >= 2) {
        least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 6 * ROW), v128.load(base, 6 * ROW + 8)));
        least1 = i32x4.min_s(least1, i32x4.min_s(v128.load(base, 6 * ROW + 16), v128.load(base, 6 * ROW + 24)));
        if (reach >= 3) {
          least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 5 * ROW), v128.load(base, 5 * ROW + 12)));
          least1 = i32x4.min_s(least1, i32x4.min_s(v128.load(base, 5 * ROW + 16), v128.load(base, 5 * ROW + 28)));
          if (reach >= 4) {
            least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 4 * ROW), v128.load(base, 4 * ROW + 16)));
            least1 = i32x4.min_s(least1, i32x4.min_s(v128.load(base, 4 * ROW + 16), v128.load(base, 4 * ROW + 32)));
            if (reach >= 5) {
              least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 3 * ROW), v128.load(base, 3 * ROW + 20)));
              least1 = i32x4.min_s(least1, i32x4.min_s(v128.load(base, 3 * ROW + 16), v128.load(base, 3 * ROW + 36)));
              if (reach >= 6) {
                least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 2 * ROW), v128.load(base, 2 * ROW + 24)));
                least1 = i32x4.min_s(least1, i32x4.min_s(v128.load(base, 2 * ROW + 16), v128.load(base, 2 * ROW + 40)));
                if (reach >= 7) {
                  least0 = i32x4.min_s(least0, i32x4.min_s(v128.load(base, 1 * ROW), v128.load(base, 1 * ROW + 28)));
                  least1 = i32x4.min_s(
                    least1,
                    i32x4.min_s(v128.load(base, 1 * ROW + 16), v128.load(base, 1 * ROW + 44)),
                  );
                }
              }
            }
          }
        }
      }
      const begins = sums + at;
      v128.store(base, i32x4.sub(i32x4.sub(v128.load(begins + shift), v128.load(begins)), least0), 8 * ROW);
      v128.store(
        base,
        i32x4.sub(i32x4.sub(v128.load(begins + shift, 16), v128.load(begins, 16)), least1),
        8 * ROW + 16,
      );
    }
  }
}

/** `sums` is a row of prefix sums; the table follows it, and its row for length 0 is all zeros. */
export function fillTotals(sums: usize, n: i32, k: i32): void {
  const table = sums + ROW;
  if (k <= 7) {
    fillShort(sums, table, n, k);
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
    const shift = <usize>length * 4;
    // Where a part of the window is empty, it is read from a row of "nothing" instead of being branched around.
    const headByStart = length === 1 ? table : offset === 0 ? NOTHING : BY_START;
    const headByEnd = length === 1 ? table : offset === 0 ? NOTHING : BY_END + shift;
    const tailByStart = length < k ? NOTHING : TAIL_BY_START + <usize>offset * ROW;
    const tailByEnd = length < k ? NOTHING : TAIL_BY_END + <usize>offset * (ROW + 4);
    for (let at: usize = 0; at < width; at += STEP) {
      const start0 = v128.load(headByStart + at);
      const start1 = v128.load(headByStart + at, 16);
      const end0 = v128.load(headByEnd + at);
      const end1 = v128.load(headByEnd + at, 16);
      const tails0 = i32x4.min_s(v128.load(tailByStart + at), v128.load(tailByEnd + at));
      const tails1 = i32x4.min_s(v128.load(tailByStart + at, 16), v128.load(tailByEnd + at, 16));
      const sum0 = i32x4.sub(v128.load(sums + at + shift), v128.load(sums + at));
      const sum1 = i32x4.sub(v128.load(sums + at + shift, 16), v128.load(sums + at, 16));
      const total0 = i32x4.sub(sum0, i32x4.min_s(i32x4.min_s(start0, end0), tails0));
      const total1 = i32x4.sub(sum1, i32x4.min_s(i32x4.min_s(start1, end1), tails1));
      v128.store(row + at, total0);
      v128.store(row + at, total1, 16);
      v128.store(at, i32x4.min_s(start0, total0), BY_START);
      v128.store(at, i32x4.min_s(start1, total1), BY_START + 16);
      v128.store(shift + at, i32x4.min_s(end0, total0), BY_END);
      v128.store(shift + at, i32x4.min_s(end1, total1), BY_END + 16);
    }
    offset++;
  }
}
