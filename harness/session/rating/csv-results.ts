// Reads the result in a row of a CSV file. The same cell means different things in different files: 0 may be a loss or
// a draw, and 1 may be a win or a player's name. So the file's first rows settle its spellings, and the rest must fit.

import { InputError, quoted } from "../../../games/input-error.ts";
import { DRAW_HEADINGS, hasColours, type Layout, type LayoutFlags, plainHeading } from "./csv-layout.ts";
import { plainName } from "./intake.ts";
import {
  CHESS_SPELLINGS,
  DOUBLE_FORFEITS,
  DRAW,
  DRAW_WORDS,
  LOSS,
  plainResult,
  type Spellings,
  scoreIn,
  spellingsOf,
  UNFINISHED,
  WIN,
  WORD_SPELLINGS,
} from "./spellings.ts";

/** Returns the first player's half-points, or UNFINISHED. */
export type ResultReader = (cells: string[]) => number;

const SIDE_WORDS = ["white", "black", "home", "away", "first", "second"];
const ADVICE = "say how results are written with --win, --draw and --loss";

function byScores(one: number, other: number, { best }: LayoutFlags): number {
  return DRAW + Math.sign(best === "lowest" ? other - one : one - other);
}

function scoresReader({ headings }: Layout, first: number, second: number, flags: LayoutFlags): ResultReader {
  function score(cells: string[], at: number): number {
    const cell = cells[at] ?? "";
    const value = scoreIn(cell);
    if (Number.isFinite(value)) return value;
    throw new InputError(
      cell === "" ? `${headings[at]} is empty` : `${headings[at]} is ${quoted(cell)}, which is no number`,
    );
  }
  return (cells) => {
    const written = [cells[first] ?? "", cells[second] ?? ""];
    const asDecimals = [score(cells, first), score(cells, second)];
    // In 1,200 against 950, the comma may be a decimal mark or not, and the winner depends on that.
    const asThousands = written.map((cell, i) => (/^[+-]?[1-9]\d{0,2},\d{3}$/.test(cell) ? 1000 : 1) * asDecimals[i]);
    const result = byScores(asDecimals[0], asDecimals[1], flags);
    if (result === byScores(asThousands[0], asThousands[1], flags)) return result;
    throw new InputError(
      `in ${written.join(" against ")}, the comma could mark decimals or thousands; save the scores without separators`,
    );
  };
}

function numbersFor(wins: string[], draws: string[], losses: string[]): [string, number][] {
  return [...spellingsOf(WIN, wins), ...spellingsOf(DRAW, draws), ...spellingsOf(LOSS, losses)];
}

/** Decides what numbers mean, from the cells that have been seen and from whether the column is headed "winner". */
function numberSpellings(seen: Set<string>, isWinner: boolean): [string, number][] {
  // A number may be the sign of the first player's lead.
  if (seen.has("-1") && !seen.has("2") && !isWinner) return numbersFor(["1"], ["0"], ["-1"]);
  // It may be the winner's number, as in the 1, X and 2 of football. Without a 2, a 0 might be a player's number too.
  if (isWinner && seen.has("2")) return numbersFor(["1"], ["0"], ["2"]);
  if (isWinner || seen.has("x")) return numbersFor(["1"], [], ["2"]);
  // Otherwise it is the first player's points.
  return numbersFor(["1"], ["0.5", ".5"], ["0"]);
}

/** A side may go by its column's heading, or by the part of it that differs from the other's, as the A of "Player A". */
function sideSpellings({ headings, first, second }: Layout, seen: Set<string>): [string, number][] {
  const [one, other] = [first, second].map((at) => headings[at]);
  const letters = [one, other].map((heading) => plainHeading(heading).replace(/^(player|team|bot|model|agent)/, "")[0]);
  // In a file with both W and L, those are a win and a loss, and not white or left.
  const hasLetters =
    !(seen.has("w") && seen.has("l")) &&
    letters[0] !== letters[1] &&
    letters.every((letter) => /[a-z]/.test(letter ?? "") && !DRAW_WORDS.includes(letter));
  const isInBoth = (word: string) => [one, other].every((heading) => plainHeading(heading).includes(word));
  const words = (heading: string, letter: string) => [
    heading,
    plainHeading(heading),
    `${heading} wins`,
    `${heading} won`,
    ...SIDE_WORDS.filter((word) => plainHeading(heading).includes(word) && !isInBoth(word)),
    ...(hasLetters ? [letter] : []),
  ];
  return [...spellingsOf(WIN, words(one, letters[0])), ...spellingsOf(LOSS, words(other, letters[1]))];
}

/** A file is of chess if its players have colours, or if it writes a draw as half a point each. */
function isOfChess({ headings, first, second }: Layout, seen: Set<string>): boolean {
  return hasColours(headings, [first, second]) || [...seen].some((cell) => CHESS_SPELLINGS.get(cell) === DRAW);
}

function spellingsFor(layout: Layout, seen: Set<string>, flags: LayoutFlags): Spellings {
  const given = [
    ...spellingsOf(WIN, flags.win === undefined ? [] : [flags.win]),
    ...spellingsOf(DRAW, flags.draw === undefined ? [] : [flags.draw]),
    ...spellingsOf(LOSS, flags.loss === undefined ? [] : [flags.loss]),
  ];
  const numbers = numberSpellings(seen, layout.outcome.kind === "winner");
  const unplayed = spellingsOf(UNFINISHED, isOfChess(layout, seen) ? DOUBLE_FORFEITS : []);
  // In Go, black moves first, and so a side's own heading goes before the usual words.
  return new Map([
    ...CHESS_SPELLINGS,
    ...unplayed,
    ...WORD_SPELLINGS,
    ...numbers,
    ...sideSpellings(layout, seen),
    ...given,
  ]);
}

function columnReader(layout: Layout, at: number, firstRows: string[][], flags: LayoutFlags): ResultReader {
  const spellings = spellingsFor(layout, new Set(firstRows.map((cells) => plainResult(cells[at] ?? ""))), flags);
  function byName(cells: string[]): number | undefined {
    const winner = plainName(cells[at] ?? "");
    if (winner === plainName(cells[layout.first] ?? "")) return WIN;
    return winner === plainName(cells[layout.second] ?? "") ? LOSS : undefined;
  }
  function bySpelling(cells: string[]): number | undefined {
    const cell = cells[at] ?? "";
    const known = spellings.get(cell) ?? spellings.get(plainResult(cell));
    if (known !== undefined) return known;
    const [, one, other] = /^([\d.]+)[-:]([\d.]+)$/.exec(plainResult(cell)) ?? [];
    const isScore = Number.isFinite(Number(one)) && Number.isFinite(Number(other));
    return isScore ? byScores(Number(one), Number(other), flags) : undefined;
  }
  const byNameOrDraw = (cells: string[]) => byName(cells) ?? (bySpelling(cells) === DRAW ? DRAW : undefined);
  const fits = (read: typeof byName) => firstRows.filter((cells) => read(cells) !== undefined).length;
  const namesWinners =
    flags.win === undefined &&
    firstRows.some((cells) => byName(cells) !== undefined) &&
    fits(byNameOrDraw) >= fits(bySpelling);
  const read = namesWinners ? byNameOrDraw : bySpelling;
  return (cells) => {
    const result = read(cells);
    if (result !== undefined) return result;
    const heading = layout.headings[at];
    if (!cells[at])
      throw new InputError(`${heading} is empty; write * for an unfinished game, or give --draw "" if that is a draw`);
    const why = namesWinners
      ? "is neither of the two players, nor a draw"
      : `is no result, or does not fit those before it; ${ADVICE}`;
    throw new InputError(`${heading} is ${quoted(cells[at])}, which ${why}`);
  };
}

/** The player under "winner" has won, unless the column at `drawsAt` is ticked or spells a draw. */
function orderReader({ headings }: Layout, drawsAt: number | undefined, flags: LayoutFlags): ResultReader {
  if (drawsAt === undefined) return () => WIN;
  // Beside a winner, a single letter may as well say how the game was won, as T does for time.
  const words = [...DRAW_WORDS.filter((word) => !/^[a-z]$/.test(word)), "0.5", ".5"];
  const ticks = DRAW_HEADINGS.includes(plainHeading(headings[drawsAt])) ? ["1", "true", "yes", "y", "t", "x"] : [];
  const given = flags.draw === undefined ? [] : [flags.draw];
  const spellings = new Map([...CHESS_SPELLINGS, ...spellingsOf(DRAW, [...words, ...ticks, ...given])]);
  return (cells) => {
    const cell = plainResult(cells[drawsAt] ?? "");
    const isLevelScore = /^(\d+)[-:]\1$/.test(cell);
    return isLevelScore || spellings.get(cell) === DRAW ? DRAW : WIN;
  };
}

export function resultReader(layout: Layout, firstRows: string[][], flags: LayoutFlags): ResultReader {
  const { outcome } = layout;
  if (outcome.kind === "order") return orderReader(layout, outcome.drawsAt, flags);
  if (outcome.kind === "scores") return scoresReader(layout, outcome.first, outcome.second, flags);
  return columnReader(layout, outcome.at, firstRows, flags);
}
