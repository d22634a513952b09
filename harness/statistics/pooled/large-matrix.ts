// Matrices with thousands of rows. Reading the cells costs more than multiplying them, so the work goes in tiles of
// four rows by four, which read each cell once for four products. ../cholesky.ts is the plain twin.

/** Row i of such a symmetric matrix has only its columns up to i. */
export type Triangle = Float64Array[];

const TILE = 4;
const products = new Float64Array(TILE * TILE);

export const emptyTriangle = (size: number): Triangle =>
  Array.from({ length: size }, (_, i) => new Float64Array(i + 1));

/**
 * Fills `products` with the dot products of up to four rows with up to four others, over the columns `from` to `to`.
 */
function multiplyTile(left: Float64Array[], right: Float64Array[], from: number, to: number): void {
  const [a, b = a, c = a, d = a] = left;
  const [p, q = p, r = p, s = p] = right;
  let aP = 0;
  let aQ = 0;
  let aR = 0;
  let aS = 0;
  let bP = 0;
  let bQ = 0;
  let bR = 0;
  let bS = 0;
  let cP = 0;
  let cQ = 0;
  let cR = 0;
  let cS = 0;
  let dP = 0;
  let dQ = 0;
  let dR = 0;
  let dS = 0;
  for (let k = from; k < to; k++) {
    const ofP = p[k];
    const ofQ = q[k];
    const ofR = r[k];
    const ofS = s[k];
    const ofA = a[k];
    aP += ofA * ofP;
    aQ += ofA * ofQ;
    aR += ofA * ofR;
    aS += ofA * ofS;
    const ofB = b[k];
    bP += ofB * ofP;
    bQ += ofB * ofQ;
    bR += ofB * ofR;
    bS += ofB * ofS;
    const ofC = c[k];
    cP += ofC * ofP;
    cQ += ofC * ofQ;
    cR += ofC * ofR;
    cS += ofC * ofS;
    const ofD = d[k];
    dP += ofD * ofP;
    dQ += ofD * ofQ;
    dR += ofD * ofR;
    dS += ofD * ofS;
  }
  products.set([aP, aQ, aR, aS, bP, bQ, bR, bS, cP, cQ, cR, cS, dP, dQ, dR, dS]);
}

function dotBetween(one: Float64Array, other: Float64Array, from: number, to: number): number {
  let sum = 0;
  for (let k = from; k < to; k++) sum += one[k] * other[k];
  return sum;
}

const tileAt = (rows: Float64Array[], first: number) => rows.slice(first, first + TILE);

/** Turns a matrix into its Cholesky factor L, in place. */
function factorise(matrix: Triangle): void {
  for (let top = 0; top < matrix.length; top += TILE) {
    const rows = tileAt(matrix, top);
    for (let left = 0; left <= top; left += TILE) {
      multiplyTile(rows, tileAt(matrix, left), 0, left);
      for (let i = top; i < top + rows.length; i++) {
        const row = matrix[i];
        for (let j = left; j <= i && j < left + TILE; j++) {
          const rest = row[j] - products[(i - top) * TILE + j - left] - dotBetween(row, matrix[j], left, j);
          row[j] = j < i ? rest / matrix[j][j] : Math.sqrt(Math.max(rest, 1e-14 * row[j]));
        }
      }
    }
  }
}

/** The columns of the inverse of L. */
function invertFactor(factor: Triangle): Float64Array[] {
  const columns = factor.map(() => new Float64Array(factor.length));
  for (let left = 0; left < factor.length; left += TILE) {
    const some = tileAt(columns, left);
    for (let top = left; top < factor.length; top += TILE) {
      const rows = tileAt(factor, top);
      multiplyTile(rows, some, left, top);
      for (let i = top; i < top + rows.length; i++) {
        for (let j = left; j < left + some.length; j++) {
          const known = products[(i - top) * TILE + j - left] + dotBetween(factor[i], columns[j], top, i);
          columns[j][i] = (Number(i === j) - known) / factor[i][i];
        }
      }
    }
  }
  return columns;
}

/** Returns the whole inverse of a matrix that is positive definite. The matrix is overwritten. */
export function invertLarge(matrix: Triangle): Float64Array[] {
  factorise(matrix);
  const columns = invertFactor(matrix);
  const size = matrix.length;
  const inverse = matrix.map(() => new Float64Array(size));
  for (let top = 0; top < size; top += TILE) {
    const some = tileAt(columns, top);
    for (let left = 0; left <= top; left += TILE) {
      multiplyTile(some, tileAt(columns, left), top, size);
      for (let i = top; i < top + some.length; i++) {
        for (let j = left; j <= i && j < left + TILE; j++) {
          inverse[i][j] = products[(i - top) * TILE + j - left];
          inverse[j][i] = inverse[i][j];
        }
      }
    }
  }
  return inverse;
}

/** The variance of each of these weighted sums of variables that have this covariance. */
export function variancesOf(vectors: Float64Array[], covariance: Triangle): number[] {
  const variances = vectors.map(() => 0);
  for (let first = 0; first < vectors.length; first += TILE) {
    const some = tileAt(vectors, first);
    for (let top = 0; top < covariance.length; top += TILE) {
      const rows = tileAt(covariance, top);
      multiplyTile(rows, some, 0, top);
      for (let i = top; i < top + rows.length; i++) {
        for (let v = 0; v < some.length; v++) {
          const weight = some[v][i];
          const belowDiagonal = products[(i - top) * TILE + v] + dotBetween(covariance[i], some[v], top, i);
          variances[first + v] += weight * (2 * belowDiagonal + covariance[i][i] * weight);
        }
      }
    }
  }
  return variances;
}
