// Finds the columns of a CSV file of results by their headings.

import { InputError, quoted } from "../../../games/input-error.ts";
import type { Parsed } from "../../../games/options.ts";
import { flagOf } from "../../base/settings.ts";
import type { LAYOUT_FLAGS } from "../command-flags.ts";

export type LayoutFlags = Parsed<typeof LAYOUT_FLAGS>;

export interface Layout {
  headings: string[];
  first: number;
  second: number;
  /**
   * This says where the result stands. Under the headings winner and loser, the order of the players is the result,
   * unless the column `drawsAt` says that the game was a draw.
   */
  outcome:
    | { kind: "result" | "winner"; at: number }
    | { kind: "scores"; first: number; second: number }
    | { kind: "order"; drawsAt: number | undefined };
  board: number | undefined;
}

/** A heading without its case, spaces and signs. */
export const plainHeading = (heading: string) => heading.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

/** The two sides of a game, as headings tell them apart. */
const SIDES = [
  ["white", "black"],
  ["first", "second"],
  ["home", "away"],
  ["1", "2"],
  ["0", "1"],
  ["a", "b"],
  ["one", "two"],
  ["left", "right"],
  ["red", "blue"],
  ["x", "o"],
  ["winner", "loser"],
];
const PLAYER_WORDS = [
  "player",
  "p",
  "name",
  "bot",
  "team",
  "engine",
  "agent",
  "model",
  "strategy",
  "",
  "username",
  "id",
];
const SCORE_WORDS = ["score", "points", "pts", "goals"];
const RESULT_HEADINGS = ["result", "outcome", "winner", "res", "ftr", "score", "points"];
export const DRAW_HEADINGS = ["draw", "drawn", "isdraw", "tie", "tied", "istie"];
const BOARD_HEADINGS = ["board", "boardid", "fen", "seed", "opening", "map"];

type Pair = [string, string];

/** Each word joined to each side, in both orders. */
function pairsOf(words: string[], sides: string[][]): Pair[] {
  return sides.flatMap(([one, other]) =>
    words.flatMap((word): Pair[] => [
      [word + one, word + other],
      [one + word, other + word],
    ]),
  );
}

/** A player that is numbered 1 is the second one if there is a player 0, so those sides are tried first. */
const PLAYER_PAIRS: Pair[] = [
  ...pairsOf(PLAYER_WORDS, [["0", "1"], ...SIDES]),
  ...PLAYER_WORDS.map((word): Pair => [word, "opponent"]).filter(([word]) => word !== ""),
];

function placeOf(headings: string[], flag: keyof LayoutFlags, name: string | undefined): number | undefined {
  if (name === undefined) return undefined;
  const exact = headings.indexOf(name.trim());
  const place = exact >= 0 ? exact : headings.map(plainHeading).indexOf(plainHeading(name));
  if (place >= 0) return place;
  throw new InputError(`${flagOf(flag)}: there is no column ${quoted(name)}; there are ${headings.join(", ")}`);
}

function givenPair(headings: string[], flags: LayoutFlags, names: ["first", "second"] | ["firstScore", "secondScore"]) {
  const [one, other] = names.map((name) => placeOf(headings, name, flags[name]));
  if (one === undefined && other === undefined) return undefined;
  if (one !== undefined && other !== undefined && one !== other) return [one, other];
  throw new InputError(`${names.map(flagOf).join(" and ")} go together, and name two different columns`);
}

function findPair(plain: string[], pairs: Pair[]): number[] | undefined {
  return pairs.map((pair) => pair.map((heading) => plain.indexOf(heading))).find((places) => !places.includes(-1));
}

/** Scores are taken only under headings that name the same sides as the players' do, so that they cannot be swapped. */
function scorePairs([one, other]: string[]): Pair[] {
  const names = (side: string, heading: string) =>
    PLAYER_WORDS.some((word) => [word + side, side + word].includes(heading));
  const sides = SIDES.filter(([first, second]) => names(first, one) && names(second, other));
  const ofOpponent = other === "opponent" ? SCORE_WORDS.map((word): Pair => [word, other + word]) : [];
  return [...pairsOf(SCORE_WORDS, [[one, other], ...sides]), ...ofOpponent];
}

function outcomeIn(headings: string[], players: number[], flags: LayoutFlags): Layout["outcome"] | undefined {
  const plain = headings.map(plainHeading);
  const inColumn = (at: number) => ({ kind: plain[at] === "winner" ? "winner" : "result", at }) as const;
  const inScores = ([first, second]: number[]) => ({ kind: "scores", first, second }) as const;
  const givenResult = placeOf(headings, "result", flags.result);
  const givenScores = givenPair(headings, flags, ["firstScore", "secondScore"]);
  if (givenResult !== undefined) return inColumn(givenResult);
  if (givenScores) return inScores(givenScores);

  const places = RESULT_HEADINGS.map((heading) => plain.indexOf(heading)).filter(
    (at) => at >= 0 && !players.includes(at),
  );
  const scores = findPair(plain, scorePairs(players.map((at) => plain[at])));
  const result = places.find((at) => !scores || !SCORE_WORDS.includes(plain[at]));
  if (hasNoSeats(headings, players[0]) && !scores) {
    const drawsAt = plain.findIndex((heading) => DRAW_HEADINGS.includes(heading));
    return { kind: "order", drawsAt: drawsAt >= 0 ? drawsAt : result };
  }
  if (result !== undefined) return inColumn(result);
  return scores && inScores(scores);
}

/** Whoever stands under "winner" has not for that reason moved first. */
export const hasNoSeats = (headings: string[], first: number) => plainHeading(headings[first]).includes("winner");

/** Whether the players are white and black, in either order. */
export function hasColours(headings: string[], players: number[]): boolean {
  return ["white", "black"].every((colour) => players.some((at) => plainHeading(headings[at]).includes(colour)));
}

/** On a chess tournament's sheet of rounds, "board" is only the place where the two players sat. */
function usualBoardIn(headings: string[], players: number[]): number | undefined {
  const plain = headings.map(plainHeading);
  const isPairingSheet = hasColours(headings, players) && plain.includes("round");
  return BOARD_HEADINGS.filter((heading) => heading !== "board" || !isPairingSheet)
    .map((heading) => plain.indexOf(heading))
    .find((at) => at >= 0);
}

/** The layout that these headings give, or undefined if they name no two players. */
export function layoutOf(headings: string[], flags: LayoutFlags): Layout | undefined {
  const plain = headings.map(plainHeading);
  const players = givenPair(headings, flags, ["first", "second"]) ?? findPair(plain, PLAYER_PAIRS);
  if (!players) return undefined;
  const isThird = (heading: string) =>
    /^(player|p)3$/.test(heading) || (heading === "player2" && plain.includes("player0"));
  if (flags.first === undefined && plain.some(isThird)) {
    throw new InputError(
      "its games have more than two players; rate the run's folder, or give a row for each two players",
    );
  }
  const outcome = outcomeIn(headings, players, flags);
  if (!outcome) {
    throw new InputError(
      `it has no result and no two scores among ${headings.join(", ")}; name them with --result, or with --first-score and --second-score`,
    );
  }
  const usualBoard = usualBoardIn(headings, players);
  const board = flags.board === "none" ? undefined : (placeOf(headings, "board", flags.board) ?? usualBoard);
  return { headings, first: players[0], second: players[1], outcome, board };
}
