import { expect, test } from "vitest";
import chess from "./chess.ts";

const START = "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1";

test.each([
  [START, "g1f3", "ann plays Nf3."],
  ["4k2r/8/8/8/8/8/8/4K3 b k - 0 1", "e8g8", "bob plays O-O, which castles."],
  ["4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "e5d6", "ann plays exd6, which takes a pawn en passant."],
  ["4k3/P7/8/8/8/8/8/4K3 w - - 0 1", "a7a8q", "ann plays a8=Q+, which promotes to a queen and gives check."],
  ["7k/8/6K1/8/8/8/8/1R6 w - - 0 1", "b1b8", "ann plays Rb8#, which gives checkmate."],
])("in %s, %s is described as %j", (fen, move, sentence) => {
  expect(chess.describeMove(chess.start({ fen }), move, ["ann", "bob"])).toBe(sentence);
});

test("the picture has every piece, marks the last and the best move, and keeps names as distinct text", () => {
  const names = [1, 2].map((depth) => `<script>&-a-very-long-name:depth=${depth}`);
  const state = chess.play(chess.start({ fen: START }), "f2f3");
  const svg = chess.picture(state, { names, lastMove: "f2f3", bestMove: "e2e4" });
  expect(svg.match(/<use /g)).toHaveLength(32);
  expect(svg.match(/class='last'/g)).toHaveLength(2);
  expect(svg).toContain("class='best' transform='translate(201 307) rotate(-90)'");
  expect(svg).toContain(">&lt;script&gt;…e:depth=1<");
  expect(svg).toContain(">&lt;script&gt;…e:depth=2<");
});
