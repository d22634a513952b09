// Sums up the numbers that a referee program or the bots report. They are known only as the games come, so a referee's
// traits cannot be given bands beforehand. Each value gets a bin of its own instead, and the results group the bins.

import type { GameData } from "./game-record.ts";
import type { GameFacts } from "./open-game.ts";
import { tallyOfBoard } from "./scorer.ts";
import { type GameFigures, Scoresheet, type SeatFigures } from "./scoresheet.ts";
import { addCells } from "./tally.ts";

/** Beyond this many bins for a trait, the two neighbours with the fewest boards become one. */
const MAX_BINS = 200;

/** The names of the numbers that are kept, of a game and of each seat. */
export interface DataNames {
  game: string[];
  seat: string[];
}

/** The boards whose trait lies from `low` to `high`. */
export interface Bin {
  low: number;
  high: number;
  boards: number;
  /** The `ENTRANT` sums of each entrant that has played on them. */
  sums: Record<number, number[]>;
}

export interface RefereedGame extends GameFigures {
  seats: (SeatFigures & { entrant: number })[];
  data?: GameData;
}

export interface ReportedData {
  /** These are columns of games.csv. More may be added at any time. */
  names: DataNames;
  /** The bins of each name in `names.game`, in ascending order. */
  bins: Bin[][];
  /** For each name in `names.seat`: each entrant's sum and count. */
  seatSums: Record<number, [sum: number, count: number]>[];
  /** The games so far on a board that is not finished. */
  pending: RefereedGame[];
}

export const NO_DATA_NAMES: DataNames = { game: [], seat: [] };

export function noReportedData(names: DataNames): ReportedData {
  return { names, bins: names.game.map(() => []), seatSums: names.seat.map(() => ({})), pending: [] };
}

/** Gives the data a longer list of names, which must begin with its present ones. Each new name starts empty. */
export function useDataNames(data: ReportedData, names: DataNames): void {
  data.names = names;
  data.bins = names.game.map((_, i) => data.bins[i] ?? []);
  data.seatSums = names.seat.map((_, i) => data.seatSums[i] ?? {});
}

export function dataNamesIn(games: readonly { data?: GameData }[]): DataNames {
  const data = games.flatMap((game) => game.data ?? []);
  return {
    game: [...new Set(data.flatMap(({ game }) => Object.keys(game)))],
    seat: [...new Set(data.flatMap(({ seats }) => seats.flatMap(Object.keys)))],
  };
}

/** One of the numbers that a referee has reported, whose names may be anything, even "constructor". */
export function numberNamed(numbers: Record<string, number> | undefined, name: string): number | undefined {
  return numbers && Object.hasOwn(numbers, name) ? numbers[name] : undefined;
}

/** A board's value of a trait. The games on a board may differ in it, and then it is their mean. */
export function valueOnBoard(games: readonly { data?: GameData }[], name: string): number {
  const values = games.flatMap(({ data }) => numberNamed(data?.game, name) ?? []);
  if (values.length === 0) return Number.NaN;
  if (values.every((value) => value === values[0])) return values[0];
  return values.reduce((sum, value) => sum + value / values.length, 0);
}

export function mergeBin(bin: Bin, other: Bin): void {
  bin.low = Math.min(bin.low, other.low);
  bin.high = Math.max(bin.high, other.high);
  bin.boards += other.boards;
  for (const [entrant, sums] of Object.entries(other.sums)) {
    bin.sums[Number(entrant)] ??= sums.map(() => 0);
    addCells(bin.sums[Number(entrant)], sums);
  }
}

function addToBins(bins: Bin[], board: Bin): void {
  const above = bins.findIndex(({ high }) => high >= board.low);
  const place = above < 0 ? bins.length : above;
  if (above < 0 || bins[place].low > board.low) bins.splice(place, 0, { ...board, boards: 0, sums: {} });
  mergeBin(bins[place], board);
  if (bins.length <= MAX_BINS) return;
  const neighbours = bins.slice(1).map(({ boards }, i) => bins[i].boards + boards);
  const smallest = neighbours.indexOf(Math.min(...neighbours));
  mergeBin(bins[smallest], bins.splice(smallest + 1, 1)[0]);
}

function closeBoard(data: ReportedData, game: GameFacts, isGauntlet: boolean): void {
  const played = data.pending.splice(0);
  if (data.names.game.length === 0) return;
  const games = played.map(({ seats }) => seats.map(({ entrant }) => entrant));
  const board = { number: 1, games, sheet: Scoresheet.of(game, played), traits: [] };
  const { entrants, tally } = tallyOfBoard(game, board, { rankBy: "wins" }, isGauntlet);
  const sums = Object.fromEntries(entrants.map((entrant, i) => [entrant, Array.from(tally.of("entrants", i))]));
  for (const [i, name] of data.names.game.entries()) {
    const value = valueOnBoard(played, name);
    if (!Number.isNaN(value)) addToBins(data.bins[i], { low: value, high: value, boards: 1, sums });
  }
}

/** Adds what has been reported of each seat of a game to the sums of its entrant. */
export function addSeatNumbers(data: ReportedData, entrants: number[], seats: Record<string, number>[] = []): void {
  for (const [i, name] of data.names.seat.entries()) {
    for (const [seat, entrant] of entrants.entries()) {
      const value = numberNamed(seats[seat], name);
      const [sum, count] = data.seatSums[i][entrant] ?? [0, 0];
      if (value !== undefined) data.seatSums[i][entrant] = [sum + value, count + 1];
    }
  }
}

/** Counts the next game of a run or a league. */
export function addRefereedGame(
  data: ReportedData,
  game: GameFacts,
  played: RefereedGame,
  board: { games: number; isGauntlet?: boolean },
): void {
  addSeatNumbers(
    data,
    played.seats.map(({ entrant }) => entrant),
    played.data?.seats,
  );
  const seats = played.seats.map(({ entrant, score }) => ({ entrant, score, regret: 0, ms: 0, luck: 0 }));
  data.pending.push({ forfeits: played.forfeits, seats, data: { game: played.data?.game ?? {}, seats: [] } });
  if (data.pending.length === board.games || game.isUnseeded) closeBoard(data, game, board.isGauntlet === true);
}
