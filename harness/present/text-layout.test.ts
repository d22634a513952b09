import { expect, test } from "vitest";
import { factsText, wrappedLines } from "./text-layout.ts";

test("lines are filled to their width, and a longer word stays whole", () => {
  expect(wrappedLines("aa bb c dddddddd e", 5)).toEqual(["aa bb", "c", "dddddddd", "e"]);
});

test("facts line up after names with wide characters, and over several lines", () => {
  const text = factsText([
    ["漢字", "one"],
    ["abc", "two\nthree"],
  ]);
  expect(text.split("\n")).toEqual(["  漢字  one", "  abc   two", "        three"]);
});
