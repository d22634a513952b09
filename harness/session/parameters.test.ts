import { expect, test } from "vitest";
import { parameterOf } from "./parameters.ts";

const valuesOf = (range, usual) => parameterOf({ name: "x", range }, usual).values;

test("a range is of whole numbers unless an end has a point or the default is fractional", () => {
  expect(valuesOf("-1..2", "0")).toEqual(["-1", "0", "1", "2"]);
  for (const values of [valuesOf("0..1", "0.5"), valuesOf("0.0..1", "0")])
    expect([values.length, values[1], values.at(-1)]).toEqual([201, "0.005", "1"]);
  expect(valuesOf("1..1000000").every((value) => /^\d+$/.test(value))).toBe(true);
});

test("a log scale has as many values in each decade, and a list keeps its words", () => {
  const values = valuesOf("1e-6..1.0:log").map(Number);
  expect([values[0], values[100], values.length]).toEqual([1e-6, 0.001, 201]);
  expect(parameterOf({ name: "x", range: "bold, calm,007" }, "calm")).toMatchObject({
    values: ["bold", "calm", "007"],
    start: 1,
  });
});

test.for([
  ["3..1", /empty/],
  ["2..2", /single value/],
  ["0..1:log", /above 0/],
  ["bold", /no choice/],
  ["a..b", /not a number/],
  ["", /no choice/],
])("%j is refused", ([range, message]) => {
  expect(() => valuesOf(range)).toThrow(message);
});
