/**
 * The table of best totals, in O(N²) whatever K.
 *
 * The mover's best total on an interval is its sum minus the least best total among its successors. Those are the
 * K next shorter intervals with the same start and the K with the same end: two windows that slide over lengths.
 * Cut the lengths into blocks of K, and a window is a tail of the last block plus the head of this one, so its
 * minimum takes two look-ups.
 *
 * This is the plain twin of totals.as.ts, for tests and for runtimes without SIMD.
 */

/** Cells in a row. A table is a row of prefix sums, then a row of totals for each length from 0. */
export const ROW = 112;
export const TABLE_CELLS = 102 * ROW;

const NOTHING = 0x7fffffff;
const headByStart = new Int32Array(ROW);
const headByEnd = new Int32Array(ROW);
const tailByStart = new Int32Array(TABLE_CELLS);
const tailByEnd = new Int32Array(TABLE_CELLS);

function closeBlock(cells: Int32Array, table: number, length: number, n: number, k: number): void {
  for (let start = 0, end = length; end <= n; start++, end++) {
    let byStart = NOTHING;
    let byEnd = NOTHING;
    for (let offset = k - 1; offset >= 0; offset--) {
      const shorter = length - k + offset;
      byStart = Math.min(byStart, cells[table + shorter * ROW + start]);
      byEnd = Math.min(byEnd, cells[table + shorter * ROW + end - shorter]);
      tailByStart[offset * ROW + start] = byStart;
      tailByEnd[offset * ROW + end] = byEnd;
    }
  }
  headByStart.fill(NOTHING);
  headByEnd.fill(NOTHING);
}

/** Fills the table that begins at `cells[sums]`. */
export function fillTotals(cells: Int32Array, sums: number, n: number, k: number): void {
  const table = sums + ROW;
  headByStart.fill(0);
  headByEnd.fill(0);
  for (let length = 1; length <= n; length++) {
    const offset = length % k;
    if (offset === 0) closeBlock(cells, table, length, n, k);
    for (let start = 0, end = length; end <= n; start++, end++) {
      let least = Math.min(headByStart[start], headByEnd[end]);
      if (length >= k) least = Math.min(least, tailByStart[offset * ROW + start], tailByEnd[offset * ROW + end]);
      const total = cells[sums + end] - cells[sums + start] - least;
      cells[table + length * ROW + start] = total;
      headByStart[start] = Math.min(headByStart[start], total);
      headByEnd[end] = Math.min(headByEnd[end], total);
    }
  }
}
