import { inverse, Matrix } from "ml-matrix";
import { expect, test } from "vitest";
import { seededRandom } from "../../games/random.ts";
import { inverseOf } from "./cholesky.ts";

test("the inverse is that of ml-matrix", () => {
  const random = seededRandom(1);
  const some = Matrix.rand(12, 20, { random });
  const matrix = some.mmul(some.transpose());
  expect(new Matrix(inverseOf(matrix.to2DArray())).sub(inverse(matrix)).abs().max()).toBeLessThan(1e-9);
});
