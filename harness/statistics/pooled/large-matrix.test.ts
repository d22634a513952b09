import { Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "../../../games/random.ts";
import { inverseOf } from "../cholesky.ts";
import { invertLarge, variancesOf } from "./large-matrix.ts";

const random = seededRandom(1);
const triangleOf = (matrix) => matrix.to2DArray().map((row, i) => Float64Array.from(row.slice(0, i + 1)));

test.each([1, 2, 4, 5, 11, 16])("tiles give the plain results with %i rows", (size) => {
  const some = Matrix.rand(size, size + 8, { random });
  const matrix = some.mmul(some.transpose());
  const plain = new Matrix(inverseOf(triangleOf(matrix)));
  expect(new Matrix(invertLarge(triangleOf(matrix))).sub(plain).abs().max()).toBeLessThan(1e-9);

  const weights = Matrix.rand(6, size, { random });
  const vectors = weights.to2DArray().map((row) => Float64Array.from(row));
  const expected = weights.mmul(matrix).mmul(weights.transpose()).diag();
  expect(variancesOf(vectors, triangleOf(matrix))).toEqual(expected.map((value) => expect.closeTo(value, 9)));
});
