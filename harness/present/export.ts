import { InputError, messageOf } from "../../games/input-error.ts";
import { markdownText } from "../base/markdown.ts";
import { printable } from "../base/printable.ts";
import type { Warnings } from "../base/warnings.ts";
import { splitMoves } from "../core/move-log.ts";
import { type RulesGame, withRules } from "../core/open-game.ts";
import { leagueResult } from "../results/league/league-result.ts";
import { textsOf } from "../results/notes.ts";
import { resultsOf } from "../results/tournament-results.ts";
import type { StoredGames } from "../store/checkpoint.ts";
import { seatColumn } from "../store/columns.ts";
import { numberIn } from "../store/csv.ts";
import { readWholeGames } from "../store/more-moves.ts";
import { gamesWithBoards, storedColumns } from "../store/read-games.ts";
import type { League } from "../store/read-league.ts";
import type { StoredRun } from "../store/run-folder.ts";
import { exportMoves } from "./export-moves.ts";
import { type Grid, markdownGrid } from "./grid.ts";
import { leaderboardGrid } from "./leaderboard-grid.ts";
import { leagueGrid, leagueHeading } from "./league-grid.ts";
import { runHeading } from "./terminal/run-summary.ts";

const TEXT_COLUMNS = ["winner", "reason", "forfeited"];
const PIECE_LENGTH = 1 << 16;

function jsonValue(column: string, cell: string): string | number | null {
  if (TEXT_COLUMNS.includes(column)) return cell;
  return cell === "" ? null : numberIn(cell);
}

function* jsonLines(stored: StoredGames): Generator<string> {
  const { game, plan } = stored;
  const columns = storedColumns(stored);
  let piece = "";
  for (const [row, board] of gamesWithBoards(stored, readWholeGames(stored))) {
    const { moves, complete } = splitMoves(row.moves);
    const fields: Record<string, unknown> = Object.fromEntries(
      columns.map((column, i) => [column, jsonValue(column, row.cells[i])]),
    );
    for (const [seat, entrant] of row.entrants.entries())
      fields[seatColumn(game, seat, "")] = plan.entrants[entrant].label;
    piece += `${JSON.stringify({ ...fields, moves, moves_complete: complete, ...game.boards.record(board) })}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}

function markdownPage(grid: Grid, paragraphs: string[]): string {
  return `${[markdownGrid(grid), ...paragraphs.map((text) => markdownText(printable(text)))].join("\n\n")}\n`;
}

function markdown(stored: StoredRun | League): string {
  const { measure } = stored.game;
  if (stored.kind === "league") {
    const result = leagueResult(stored);
    return markdownPage(leagueGrid(result.leaderboard, measure.unit), [leagueHeading(result), ...result.notes]);
  }
  const isOver = stored.info.status === "finished";
  const results = resultsOf(stored, isOver);
  const heading = runHeading(stored, results) + (isOver ? "" : " (unfinished)");
  return markdownPage(leaderboardGrid(results, "brief"), [heading, ...textsOf(results.notes)]);
}

function gameWithMoves({ game }: StoredGames): RulesGame {
  try {
    return withRules(game, "--format moves");
  } catch (error) {
    throw new InputError(`${messageOf(error)}; try --format jsonl`);
  }
}

/** An export, in pieces of a size that is efficient to write. Each is good until the next is asked for. */
export function exportPieces(
  stored: StoredRun | League,
  format: "moves" | "jsonl" | "markdown",
  warnings: Warnings,
): Iterable<string | Uint8Array> {
  switch (format) {
    case "moves":
      return exportMoves(stored, gameWithMoves(stored), warnings);
    case "jsonl":
      return jsonLines(stored);
    case "markdown":
      return [markdown(stored)];
  }
}
