// The tables of a run or a league, with the type of each column. A type follows from the game and never from the
// values, so that all runs of one game have the same schema.

import type { Warnings } from "../../base/warnings.ts";
import { upTo } from "../../core/lineup.ts";
import { leagueResult } from "../../results/league/league-result.ts";
import { PAIRING_COLUMNS } from "../../results/rows.ts";
import { resultsOf } from "../../results/tournament-results.ts";
import type { TableName } from "../../session/requests/export.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { boardColumns, seatColumn } from "../../store/columns.ts";
import { numberIn, unescapeFormula } from "../../store/csv.ts";
import type { Value } from "../../store/csv-pieces.ts";
import { splitRows } from "../../store/csv-reader.ts";
import { readWholeGames } from "../../store/more-moves.ts";
import { entrantsByCell, storedColumns } from "../../store/read-games.ts";
import type { League } from "../../store/read-league.ts";
import { readStream } from "../../store/read-stream.ts";
import type { StoredRun } from "../../store/run-folder.ts";
import { exportMoves, MOVE_COLUMNS } from "./moves.ts";
import type { ColumnType, TypedColumn, TypedTable } from "./table.ts";

const READERS: Record<ColumnType, (cell: string) => Value> = {
  whole: Number,
  number: numberIn,
  text: unescapeFormula,
  boolean: (cell) => cell === "true",
  wholes: (cell) => JSON.parse(cell) as number[],
};

/** Gives the function that turns a stored row into values. */
function rowReader(columns: TypedColumn[]): (cells: string[]) => Value[] {
  const readers = columns.map(({ type }) => READERS[type]);
  return (cells) => cells.map((cell, i) => (cell === "" ? null : readers[i](cell)));
}

/** A column that is listed neither among the whole numbers nor among the texts holds any number. */
function typed(names: string[], wholes: string[], texts: string[]): TypedColumn[] {
  return names.map((name) => {
    if (texts.includes(name)) return { name, type: "text" };
    return { name, type: wholes.includes(name) ? "whole" : "number" };
  });
}

function seatColumns({ game }: StoredGames, field: string): string[] {
  return upTo(game.players).map((seat) => seatColumn(game, seat, field));
}

/** Gives the columns of games.csv. A seed that a referee program drew itself may have any length, so it is text. */
export function typedGameColumns(stored: StoredGames): TypedColumn[] {
  const { game } = stored;
  const wholeTraits = Object.keys(game.boards.traits).filter((name) => !game.boards.traits[name].isOpenEnded);
  const ranks = game.seating.kind === "table" ? seatColumns(stored, "rank") : [];
  return typed(
    storedColumns(stored),
    ["game", "board", ...wholeTraits, ...ranks],
    [...seatColumns(stored, ""), "winner", "reason", "forfeited", "moves", ...(game.isUnseeded ? ["seed"] : [])],
  );
}

function gamesTable(stored: StoredGames): TypedTable {
  const { plan } = stored;
  const columns = typedGameColumns(stored);
  const names = columns.map(({ name }) => name);
  const read = rowReader(columns);
  const labelsAt = seatColumns(stored, "").map((name) => names.indexOf(name));
  const movesAt = names.indexOf("moves");
  function* rows(): Generator<Value[]> {
    for (const { cells, entrants, moves } of readWholeGames(stored)) {
      const row = read(cells);
      for (let seat = 0; seat < entrants.length; seat++) row[labelsAt[seat]] = plan.entrants[entrants[seat]].label;
      row[movesAt] = moves || null;
      yield row;
    }
  }
  return { columns, rows: rows() };
}

/** The moves are written straight to CSV by tuned code, and are read back from that. */
function movesTable(stored: StoredGames, warnings: Warnings): TypedTable {
  const { entrants, csv } = stored.plan;
  const columns = typed(
    MOVE_COLUMNS,
    ["game", "board", "move_number"],
    ["strategy", "seat", "position", "move", "best_move"],
  );
  const pieces = exportMoves(stored, warnings);
  const read = rowReader(columns);
  const byCell = entrantsByCell(stored.plan);
  const labelAt = MOVE_COLUMNS.indexOf("strategy");
  function* rows(): Generator<Value[]> {
    // The first piece is the header.
    pieces.next();
    for (const piece of pieces) {
      for (const cells of splitRows([new TextDecoder().decode(piece)], csv.delimiter)) {
        const row = read(cells);
        row[labelAt] = entrants[byCell.get(cells[labelAt]) ?? -1]?.label ?? null;
        yield row;
      }
    }
  }
  return { columns, rows: rows() };
}

function typeOfField(field: unknown): ColumnType {
  if (Array.isArray(field) && field.every(Number.isInteger)) return "wholes";
  return typeof field === "number" ? "whole" : "text";
}

/** A user's game has its boards as JSON, and a referee program's seed may have any length, so both are text. */
function boardsTable(stored: StoredGames): TypedTable {
  const { game } = stored;
  const example = game.kind === "rules" ? game.boards.record(game.board(1)) : {};
  const names = boardColumns(game);
  const columns = names.map((name): TypedColumn => {
    if (name === "board") return { name, type: "whole" };
    return { name, type: name === "value" ? "number" : typeOfField(example[name]) };
  });
  const read = rowReader(columns);
  function* rows(): Generator<Value[]> {
    for (const cells of readStream(stored, "boards.csv", names)) yield read(cells);
  }
  return { columns, rows: rows() };
}

/** A name that ends in a number counts the games with that score, unless a bot reported it. */
const WHOLE_RESULTS = /^(rank|games|wins|draws|losses|forfeits|first_places|round_reached|(?!data_).*_\d+)$/;
const TEXT_RESULTS = ["strategy", "opponent", "note", "added", "commit", "step"];

function typeOfResult(name: string): ColumnType {
  if (TEXT_RESULTS.includes(name)) return "text";
  if (name === "retired") return "boolean";
  return WHOLE_RESULTS.test(name) ? "whole" : "number";
}

function resultsTable(stored: StoredRun | League, table: "leaderboard" | "pairings"): TypedTable {
  const isLeague = stored.kind === "league";
  const tables = isLeague ? leagueResult(stored) : resultsOf(stored, stored.info.status === "finished").tables;
  const absent = isLeague || table === "pairings" ? [] : (stored.info.notStarted ?? []);
  const rows: object[] = [...tables[table], ...absent.map(({ strategy }) => ({ strategy, note: "did not start" }))];
  const names = rows.length > 0 ? [...new Set(rows.flatMap(Object.keys))] : PAIRING_COLUMNS;
  return {
    columns: names.map((name) => ({ name, type: typeOfResult(name) })),
    rows: rows.map((row) => names.map((name) => (row as Record<string, Value>)[name] ?? null)),
  };
}

export function tableOf(stored: StoredRun | League, table: TableName, warnings: Warnings): TypedTable {
  switch (table) {
    case "games":
      return gamesTable(stored);
    case "moves":
      return movesTable(stored, warnings);
    case "boards":
      return boardsTable(stored);
    default:
      return resultsTable(stored, table);
  }
}
