import { InputError } from "../../games/input-error.ts";
import { printable } from "../base/printable.ts";
import { leagueResult } from "../commands/league/show.ts";
import { resultOf } from "../commands/run/result.ts";
import { splitMoves } from "../core/move-log.ts";
import { noMoves } from "../core/program-game.ts";
import { gameColumns, seatColumn } from "../store/columns.ts";
import { numberIn } from "../store/csv.ts";
import type { StoredRun } from "../store/progress.ts";
import { gamesWithBoards } from "../store/read-games.ts";
import { isLeagueRun } from "../store/read-league.ts";
import { exportMoves } from "./export-moves.ts";
import { leaderboardTable } from "./leaderboard-table.ts";
import { leagueHeading, leagueTable } from "./league-table.ts";
import { markdownTable, markdownText } from "./table.ts";
import { runHeading } from "./terminal/run-summary.ts";

function* jsonl(run: StoredRun): Generator<string> {
  const columns = gameColumns(run.game);
  const { entrants } = run.manifest.plan;
  for (const [game, board] of gamesWithBoards(run)) {
    const { moves, complete } = splitMoves(game.moves);
    const special: Record<string, unknown> = { moves };
    for (const [seat, entrant] of game.entrants.entries())
      special[seatColumn(run.game.players, seat, "")] = entrants[entrant].label;
    const fields = game.cells.map((cell, i) => {
      const name = columns[i];
      return [
        name,
        special[name] ??
          (["winner", "reason", "forfeited"].includes(name) ? cell : cell === "" ? null : numberIn(cell)),
      ];
    });
    yield `${JSON.stringify({ ...Object.fromEntries(fields), moves_complete: complete, ...run.game.boards.record(board) })}\n`;
  }
}

const paragraphs = (texts: string[]) => `${texts.map((text) => markdownText(printable(text))).join("\n\n")}\n`;

function* markdown(run: StoredRun): Generator<string> {
  if (isLeagueRun(run)) {
    const result = leagueResult(run);
    yield `${markdownTable(leagueTable(result.leaderboard, run.game.measure.unit))}\n\n${paragraphs([leagueHeading(result), ...result.notes])}`;
    return;
  }
  const result = resultOf(run);
  const heading = runHeading(run, result) + (result.status === "finished" ? "" : " (unfinished)");
  yield `${markdownTable(leaderboardTable(result.leaderboard, run.game, "brief"))}\n\n${paragraphs([heading, ...result.notes])}`;
}

/** An export, in pieces of a size that is efficient to write. Each is good until the next is asked for. */
export function* exportRun(
  run: StoredRun,
  format: "moves" | "jsonl" | "markdown",
  warn: (message: string) => void,
): Generator<string | Uint8Array> {
  if (format === "moves" && run.game.reported)
    throw new InputError(`${noMoves(run.game.name, "--format moves").message}; try --format jsonl`);
  if (format === "moves") return yield* exportMoves(run, warn);
  let text = "";
  for (const piece of { jsonl, markdown }[format](run)) {
    text += piece;
    if (text.length < 1 << 16) continue;
    yield text;
    text = "";
  }
  yield text;
}
