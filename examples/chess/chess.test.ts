import { expect, test } from "vitest";
import chess from "./chess.ts";
import { readOpening } from "./openings.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

function played(fen, moves) {
  const words = moves.split(" ").filter(Boolean);
  return words.reduce((state, word) => chess.play(state, chess.check(state, word)), chess.start({ fen }));
}

test.each([
  [START, "f2f3 e7e5 g2g4 d8h4", "checkmate", [0, 1]],
  ["7k/8/5K2/6Q1/8/8/8/8 w - - 0 1", "g5g6", "stalemate", [0.5, 0.5]],
  ["7k/8/8/8/8/2r5/8/KN6 w - - 0 1", "b1c3", "insufficient material", [0.5, 0.5]],
  ["7k/8/8/8/8/8/8/KR6 w - - 99 80", "b1b2", "the fifty-move rule", [0.5, 0.5]],
  ["7k/8/6K1/8/8/8/8/1R6 w - - 99 80", "b1b8", "checkmate", [1, 0]],
  [START, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8", "threefold repetition", [0.5, 0.5]],
  [START, "g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1", null, [0, 0]],
  // The first of the three positions still had its rights to castle.
  [START, "e2e4 e7e5 e1e2 e8e7 e2e1 e7e8 e1e2 e8e7 e2e1 e7e8", null, [0, 0]],
])("from %s, %s ends in %s", (fen, moves, ending, scores) => {
  const state = played(fen, moves);
  expect([state.ending, [0, 1].map((seat) => chess.score(state, seat))]).toEqual([ending, scores]);
});

test("a promotion must name its piece, and no other move may", () => {
  const state = played("7k/P7/8/8/8/8/8/K7 w - - 0 1", "");
  expect(chess.check(state, "A7A8N ")).toBe("a7a8n");
  for (const reply of ["a7a8", "a1a2q", "a1a3", "0000", "(none)", null]) {
    expect(() => chess.check(state, reply)).toThrow(/no legal move/);
  }
});

test("an opening is a FEN or a line of EPD", () => {
  const position = START.slice(0, -4);
  expect(readOpening(` ${START} `)).toBe(START);
  expect(readOpening(`${position} bm e4; id "one, two";`)).toBe(START);
  expect(readOpening(`${position} hmvc 3; fmvn 12;`)).toBe(`${position} 3 12`);
  expect(() => readOpening("8/8/8 w - -")).toThrow(/is not a position/);
  expect(() => readOpening("R6k/8/8/8/8/8/8/K7 w - -")).toThrow(/a king could be taken/);
});
