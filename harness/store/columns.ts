// The columns of games.csv, boards.csv and faults.csv. docs/files.md describes each.

import { SEAT_NAMES, type Seat } from "../../games/game.ts";
import type { Reason } from "../core/fault.ts";
import { type GameData, hasForfeited } from "../core/game-record.ts";
import { upTo } from "../core/lineup.ts";
import { boardFields, type GameFacts, type OpenGame } from "../core/open-game.ts";
import type { Entrant } from "../core/plan.ts";
import { type DataNames, NO_DATA_NAMES, numberNamed } from "../core/reported-data.ts";
import { Scoresheet, type SeatFigures } from "../core/scoresheet.ts";
import type { Cell } from "./csv.ts";

/** All that a row of games.csv says. */
export interface GameRow {
  number: number;
  boardNumber: number;
  forfeits: number;
  isUnscored: boolean;
  reason: Reason;
  /** The value of each of the game's own traits. */
  traits: number[];
  seats: readonly (SeatFigures & { entrant: number })[];
  data?: GameData;
  moves: string;
}

/** This adds the labels and ranks, which are worked out from the row. */
interface RankedRow extends GameRow {
  labels: string[];
  ranks: number[];
}

type GameColumn = [name: string, cell: (row: RankedRow) => Cell];

/** Returns the name of a seat's column for a field. The empty field stands for the label. */
export function seatColumn({ seating }: GameFacts, seat: Seat, field: string): string {
  switch (seating.kind) {
    case "solo":
      return { "": "strategy", us: "time_us" }[field] ?? field;
    case "pair":
      return field === "" ? SEAT_NAMES[seat] : `${SEAT_NAMES[seat]}_${field}`;
    case "table":
      return field === "us" ? `time_${seat + 1}_us` : `${field || "player"}_${seat + 1}`;
  }
}

const OUR_NAMES =
  /^(game|board|winner|reason|forfeited|moves|us|(first|second|data)(_.*)?|(player|score|rank|time)_\d.*|player|score|rank|regret|strategy|time_us)$/;

/** The column for a number that a referee program reports. A name that turneu uses itself gets `data_` in front. */
export const dataColumn = (name: string) => (OUR_NAMES.test(name) ? `data_${name}` : name);
export const dataNameOf = (column: string) => column.replace(/^data_/, "");

/** The column for a number of one seat. What the bots of a game of rules report always has `data_` in front. */
export function seatDataColumn(game: OpenGame, seat: Seat, name: string): string {
  return seatColumn(game, seat, game.kind === "rules" ? `data_${name}` : dataColumn(name));
}

function gameColumnsOf(game: OpenGame, names: DataNames): GameColumn[] {
  const seats = upTo(game.players);
  const forEachSeat = (field: string, cell: (row: RankedRow, seat: Seat) => Cell) =>
    seats.map((seat): GameColumn => [seatColumn(game, seat, field), (row) => cell(row, seat)]);
  const ifScored = (field: "score" | "regret" | "luck", isKnown = true) =>
    forEachSeat(field, (row, seat) => (isKnown && !row.isUnscored ? row.seats[seat][field] : null));

  const numbers: GameColumn[] = [
    ["game", (row) => row.number],
    ["board", (row) => row.boardNumber],
  ];
  const drawnSeed: GameColumn = ["seed", (row) => row.data?.seed];
  const traits = [
    ...(game.isUnseeded ? [drawnSeed] : []),
    ...Object.keys(game.boards.traits).map((name, i): GameColumn => [name, (row) => row.traits[i]]),
    ...names.game.map((name): GameColumn => [dataColumn(name), (row) => numberNamed(row.data?.game, name)]),
  ];
  const labels = forEachSeat("", (row, seat) => row.labels[seat]);
  const scores = ifScored("score");
  const regrets = ifScored("regret", game.hasSolver);
  const lucks = game.hasLuck ? ifScored("luck") : [];
  const times = forEachSeat("us", (row, seat) => {
    const { ms } = row.seats[seat];
    return game.hasTimes && !Number.isNaN(ms) ? Math.round(ms * 1e4) / 10 : null;
  });
  const data = names.seat.flatMap((name) =>
    seats.map(
      (seat): GameColumn => [seatDataColumn(game, seat, name), (row) => numberNamed(row.data?.seats[seat], name)],
    ),
  );
  // Bots may add names at any time, so their columns come last, where a row can grow.
  const [ofReferee, ofBots] = game.kind === "rules" ? [[], data] : [data, []];
  const ranks = forEachSeat("rank", (row, seat) => row.ranks[seat]);
  const winner: GameColumn = [
    "winner",
    (row) => {
      const best = seats.filter((seat) => row.ranks[seat] === 1);
      return best.length === 1 ? seatColumn(game, best[0], "") : "draw";
    },
  ];
  const forfeited: GameColumn = [
    "forfeited",
    (row) => seats.flatMap((seat) => (hasForfeited(row.forfeits, seat) ? seat + 1 : [])).join(" "),
  ];
  const reason: GameColumn = ["reason", (row) => row.reason];
  const moves: GameColumn = ["moves", (row) => row.moves];

  const opening = [...numbers, ...traits, ...labels, ...scores];
  const ending = [...lucks, ...times, ...ofReferee, moves, ...ofBots];
  switch (game.seating.kind) {
    case "solo":
      return [...numbers, ...labels, ...scores, reason, ...times, moves, ...regrets, ...lucks, ...traits, ...ofBots];
    case "pair":
      return [...opening, winner, reason, ...regrets, ...ending];
    case "table":
      return [...opening, ...ranks, winner, reason, forfeited, ...ending];
  }
}

export const gameColumns = (game: OpenGame, names: DataNames) => gameColumnsOf(game, names).map(([name]) => name);

/** This is the reverse of `gameColumns`: it finds the names of the reported numbers in the header of games.csv. */
export function dataNamesIn(header: string[], game: OpenGame): DataNames {
  const ours = gameColumns(game, NO_DATA_NAMES);
  const isReported = (column: string) => !ours.includes(column);
  if (game.seating.kind === "solo") {
    const names = header.filter(isReported).map(dataNameOf);
    return game.kind === "rules" ? { game: [], seat: names } : { game: names, seat: [] };
  }
  // The numbers of the whole game stand before the labels. Those of the seats follow, each in a column for every seat.
  const labelsAt = header.indexOf(seatColumn(game, 0, ""));
  const ofGame = header.slice(0, labelsAt).filter(isReported);
  const ofSeats = header.slice(labelsAt).filter(isReported);
  const ofFirstSeat = ofSeats.filter((_, i) => i % game.players === 0);
  const [prefix, suffix] = seatColumn(game, 0, "?").split("?");
  return {
    game: ofGame.map(dataNameOf),
    seat: ofFirstSeat.map((column) => dataNameOf(column.slice(prefix.length, column.length - suffix.length))),
  };
}

/** Gives the function that turns any game into its cells. row-writer.ts has a faster twin for the commonest games. */
export function gameCells(game: OpenGame, names: DataNames, entrants: Entrant[]): (row: GameRow) => Cell[] {
  const columns = gameColumnsOf(game, names);
  return (row) => {
    const sheet = Scoresheet.of(game, [row]);
    const labels = row.seats.map(({ entrant }) => entrants[entrant].label);
    const ranked = { ...row, labels, ranks: row.seats.map((_, seat) => sheet.rank(0, seat)) };
    return columns.map(([, cellOf]) => cellOf(ranked));
  };
}

export function boardColumns(game: OpenGame): string[] {
  return ["board", ...boardFields(game), "value"];
}

export const FAULT_COLUMNS = ["game", "board", "strategy", "opponent", "move", "reason", "detail", "output"];

export const MORE_MOVES_COLUMNS = ["game", "moves"];
