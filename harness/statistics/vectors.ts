import type { Random } from "../../games/random.ts";

export const sum = (values: readonly number[]) => values.reduce((total, value) => total + value, 0);

export const diagonal = (values: number[]) =>
  values.map((value, i) => new Float64Array(values.length).fill(value, i, i + 1));

export const dot = (one: ArrayLike<number>, other: ArrayLike<number>) => {
  let total = 0;
  for (let i = 0; i < one.length; i++) total += one[i] * other[i];
  return total;
};

/** The first square matrix times the transpose of the second, which for a symmetric one is their plain product. */
export const product = (one: Float64Array[], other: Float64Array[]) =>
  one.map((row) => Float64Array.from(other, (column) => dot(row, column)));

/** A draw from the standard normal distribution. */
export const normal = (random: Random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());
