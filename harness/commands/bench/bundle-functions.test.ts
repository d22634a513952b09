import { expect, test } from "vitest";
import { matchFunctions, type SourceFunction } from "./bundle-functions.ts";

function declared(name: string, line: number, code: string): SourceFunction {
  return { name, file: "bot.ts", line, words: new Set(code.split(" ")) };
}

test("anonymous functions are matched by their code, even if they change places or one is added", () => {
  const old = [declared("(anonymous)", 1, "a b score"), declared("(anonymous)", 9, "move return legal")];
  const now = [
    declared("(anonymous)", 1, "move return legal slow"),
    declared("(anonymous)", 5, "something new"),
    declared("(anonymous)", 9, "a b score"),
  ];
  const matches = matchFunctions(now, old);
  expect(now.map((each) => matches.get(each))).toEqual([old[1], undefined, old[0]]);
});

test("a renamed function is matched, and a new one is not", () => {
  const old = [declared("score", 1, "board return sum"), declared("gone", 5, "return nothing")];
  const now = [declared("evaluate", 1, "board return sum"), declared("added", 5, "return more")];
  const matches = matchFunctions(now, old);
  expect(now.map((each) => matches.get(each))).toEqual([old[0], undefined]);
});
