import type { Seat } from "../../games/game.ts";
import { SEAT_NAMES } from "../../games/game.ts";
import type { Reason } from "../core/fault.ts";
import { type GameRecord, hasForfeited, type SeatRecord } from "../core/game-record.ts";
import { hasLuck } from "../core/luck.ts";
import type { OpenGame } from "../core/open-game.ts";
import { boardFields } from "../core/open-game.ts";
import { rankOf } from "../core/table.ts";
import type { Cell } from "./csv.ts";

/** All that a row of games.csv says. */
export interface GameRow extends Pick<GameRecord, "number" | "boardNumber" | "forfeits"> {
  reason: Reason;
  traits: Record<string, number | undefined>;
  seats: (Pick<SeatRecord, "score" | "regret" | "luck" | "ms"> & { label: string; data?: Record<string, number> })[];
  moves: string;
}

export type GameColumn = [name: string, cell: (row: GameRow) => Cell];

/** The name of a seat's column. The empty field is the label. */
export function seatColumn(players: number, seat: Seat, field: string): string {
  if (players === 1) return { "": "strategy", us: "time_us" }[field] ?? field;
  if (players === 2) return SEAT_NAMES[seat] + (field && `_${field}`);
  return field === "us" ? `time_${seat + 1}_us` : `${field || "player"}_${seat + 1}`;
}

const OURS =
  /^(game|board|winner|reason|forfeited|moves|us|(first|second|data)(_.*)?|(player|score|rank|time)_\d.*|player|score|rank|regret)$/;

/** A referee's name for a number, kept apart from ours. */
export const reportedColumn = (name: string) => (OURS.test(name) ? `data_${name}` : name);

const numberOf = (numbers: Record<string, number | undefined>, name: string) =>
  Object.hasOwn(numbers, name) ? numbers[name] : null;

/** The columns of games.csv. For one player and for two, row-writer.ts has a faster way to the same cells. */
export function gameColumnsOf(game: OpenGame): GameColumn[] {
  const { players, rules, solve, reported } = game;
  const seats = Array.from({ length: players }, (_, seat) => seat);
  const playsOn = rules.playsOnAfterFault === true;
  const each = (field: string, cell: (own: GameRow["seats"][number], row: GameRow, seat: Seat) => Cell) =>
    seats.map((seat): GameColumn => [seatColumn(players, seat, field), (row) => cell(row.seats[seat], row, seat)]);
  const ifFinished = (field: "score" | "regret" | "luck", isKnown = true) =>
    each(field, (own, { forfeits }) => (isKnown && (forfeits === 0 || playsOn) ? own[field] : null));
  const rank = (row: GameRow, seat: Seat) =>
    rankOf(
      row.seats.map(({ score }) => score),
      row.forfeits,
      seat,
      playsOn,
    );
  const winner = (row: GameRow) => {
    const best = seats.filter((seat) => rank(row, seat) === 1);
    return best.length === 1 ? seatColumn(players, best[0], "") : "draw";
  };

  const numbers: GameColumn[] = [
    ["game", (row) => row.number],
    ["board", (row) => row.boardNumber],
  ];
  const traits = (reported?.traits ?? Object.keys(game.boards.traits)).map(
    (name): GameColumn => [reported ? reportedColumn(name) : name, (row) => numberOf(row.traits, name)],
  );
  const [labels, scores, regrets] = [
    each("", ({ label }) => label),
    ifFinished("score"),
    ifFinished("regret", solve !== undefined),
  ];
  const lucks = hasLuck(game) ? ifFinished("luck") : [];
  const times = each("us", ({ ms }) => (reported || Number.isNaN(ms) ? null : Math.round(ms * 1e4) / 10));
  const data = (reported?.seatData ?? []).flatMap((name) =>
    each(reportedColumn(name), ({ data = {} }) => numberOf(data, name)),
  );
  const reason: GameColumn = ["reason", (row) => row.reason];
  const moves: GameColumn = ["moves", (row) => row.moves];
  if (players === 1)
    return [...numbers, ...labels, ...scores, reason, ...times, moves, ...regrets, ...lucks, ...traits];
  const results: GameColumn[] =
    players === 2
      ? [["winner", winner], reason, ...regrets]
      : [
          ...each("rank", (_, row, seat) => rank(row, seat)),
          ["winner", winner],
          reason,
          [
            "forfeited",
            (row) =>
              seats
                .filter((seat) => hasForfeited(row.forfeits, seat))
                .map((seat) => seat + 1)
                .join(" "),
          ],
        ];
  return [...numbers, ...traits, ...labels, ...scores, ...results, ...lucks, ...times, ...data, moves];
}

export const gameColumns = (game: OpenGame) => gameColumnsOf(game).map(([name]) => name);

export function boardColumns(game: OpenGame): string[] {
  return ["board", ...boardFields(game), "value"];
}

export const FAULT_COLUMNS = ["game", "board", "strategy", "opponent", "move", "reason", "detail", "output"];
