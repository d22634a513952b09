import { join } from "node:path";
import { replaceFiles } from "../base/write-file.ts";
import type { NotStarted } from "../core/plan.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { encodeTable } from "../store/csv.ts";
import { ADJUSTED_COLUMNS, BRACKET_COLUMNS, BREAKDOWN_COLUMNS, PAIRING_COLUMNS } from "./rows.ts";
import type { ResultTables } from "./tables.ts";

/** Writes the tables as CSV files beside the games from which they follow. */
export function writeTables(
  { files, plan, game }: StoredGames,
  tables: ResultTables,
  notStarted: NotStarted[] = [],
): void {
  const { leaderboard, pairings, breakdown, bracket } = tables;
  const file = (name: string, columns: string[], rows: object[]): [string, string] => [
    join(files.folder, name),
    encodeTable(columns, rows, plan.csv),
  ];
  const absent = notStarted.map(({ strategy }) => ({ strategy, note: "did not start" }));
  replaceFiles([
    file("leaderboard.csv", Object.keys({ ...leaderboard[0], ...absent[0] }), [...leaderboard, ...absent]),
    file("pairings.csv", [...PAIRING_COLUMNS, ...(game.hasLuck ? ADJUSTED_COLUMNS : [])], pairings),
    file("breakdown.csv", BREAKDOWN_COLUMNS, breakdown),
    ...(bracket ? [file("bracket.csv", BRACKET_COLUMNS, bracket)] : []),
  ]);
}
