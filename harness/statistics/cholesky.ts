// Tunings and league ratings spend much of their time in these two functions, and ml-matrix takes several times as
// long.
// A test compares the results with those of ml-matrix.

/** Returns the lower triangle L for which L × Lᵀ is the matrix. Only the lower triangle of the matrix is read. */
export function cholesky(matrix: ArrayLike<number>[]): Float64Array[] {
  const root = matrix.map((_, i) => new Float64Array(i + 1));
  for (const [i, row] of root.entries()) {
    for (let j = 0; j <= i; j++) {
      const other = root[j];
      let rest = matrix[i][j];
      for (let k = 0; k < j; k++) rest -= row[k] * other[k];
      row[j] = j < i ? rest / other[j] : Math.sqrt(Math.max(rest, 1e-14 * matrix[i][i]));
    }
  }
  return root;
}

/** Inverts a symmetric matrix that is positive definite. */
export function inverseOf(matrix: ArrayLike<number>[]): Float64Array[] {
  const root = cholesky(matrix);
  const { length } = root;
  // The columns of the inverse of L.
  const columns = root.map((_, j) => {
    const column = new Float64Array(length);
    for (let i = j; i < length; i++) {
      const row = root[i];
      let rest = Number(i === j);
      for (let k = j; k < i; k++) rest -= row[k] * column[k];
      column[i] = rest / row[i];
    }
    return column;
  });
  const inverse = root.map(() => new Float64Array(length));
  for (const [i, one] of columns.entries()) {
    for (let j = 0; j <= i; j++) {
      const other = columns[j];
      let sum = 0;
      for (let k = i; k < length; k++) sum += one[k] * other[k];
      inverse[i][j] = sum;
      inverse[j][i] = sum;
    }
  }
  return inverse;
}
