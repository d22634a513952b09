import { expect, test } from "vitest";
import { completeGame } from "./complete.ts";

/** One move, which scores what it is worth. */
function partsWith(members) {
  const once = { board: () => 0, start: () => ({}), turn: ({ move }) => (move === undefined ? 0 : null) };
  return completeGame({
    name: "once",
    players: 1,
    ...once,
    play: (_, move) => ({ move }),
    score: ({ move }) => move,
    ...members,
  }).create({});
}

test("a reply means the move that it spells exactly, and only failing that one in another case", () => {
  const { notation } = partsWith({ moves: () => ["a", "A", "b"] });
  expect(["A", "a", " B "].map((reply) => notation.check({}, reply))).toEqual(["A", "a", "b"]);
  expect(() => notation.check({}, "c")).toThrow("the legal moves are a A b");
});

test("a move's text may be a number, but not that of another move", () => {
  expect(partsWith({ moves: () => [0, 1], moveText: (move) => move + 1 }).notation.check({}, "2")).toBe(1);
  expect(() => partsWith({ moves: () => [0, 1], moveText: () => "x" }).notation.check({}, 1)).toThrow(
    /two different moves/,
  );
});

test("rounding is not regret", () => {
  const solution = partsWith({ moves: () => [0.3, 0.25], solve: () => () => 0.1 + 0.2 }).solve(0);
  expect(solution.regret({}, 0.3)).toBe(0);
  expect(solution.regret({}, 0.25)).toBeCloseTo(0.05);
});

test.each([[[1, 2]], [{ points: 1 }], ["won"]])("%j is refused as a score, an evaluation or a value", (returned) => {
  const give = () => returned;
  const { rules, solve } = partsWith({ moves: () => [1], score: give, evaluate: give, solve: () => give });
  expect(() => rules.score({ move: 1 }, 0)).toThrow("the game once: score() must return a number");
  expect(() => rules.evaluate({}, 0)).toThrow("the game once: evaluate() must return a number");
  expect(() => solve(0).value({})).toThrow("the game once: the function that solve() gives must return a number");
});

test("a score of true or false counts as 1 or 0", () => {
  const { rules } = partsWith({ moves: () => [true, false] });
  expect([true, false].map((move) => rules.score({ move }, 0))).toEqual([1, 0]);
});
