import { printable } from "../base/printable.ts";
import { playStored } from "../commands/replay.ts";
import { resultOf } from "../commands/run/result.ts";
import { splitMoves } from "../core/move-log.ts";
import { Review } from "../core/review.ts";
import { gameColumns } from "../store/columns.ts";
import { type Cell, encodeHeader, encodeRows } from "../store/csv.ts";
import type { StoredRun } from "../store/progress.ts";
import { BoardFinder, readGames, type StoredGame } from "../store/read-games.ts";
import { leaderboardTable } from "./leaderboard-table.ts";
import { markdownTable, markdownText } from "./table.ts";
import { runHeading } from "./terminal/run-summary.ts";

const MOVE_COLUMNS = ["game", "board", "move_number", "strategy", "seat", "position", "move", "best_move", "regret"];

function* gamesWithBoards(run: StoredRun): Generator<[StoredGame, unknown]> {
  const finder = new BoardFinder(run);
  try {
    for (const game of readGames(run)) yield [game, finder.find(game.board)];
  } finally {
    finder.close();
  }
}

function* moves(run: StoredRun, warn: (message: string) => void): Generator<string> {
  const { entrants, csv } = run.manifest.plan;
  let hasWarned = false;
  yield encodeHeader(MOVE_COLUMNS, csv);
  for (const [game, board] of gamesWithBoards(run)) {
    const review = new Review(run.game, board);
    const { moves, complete } = splitMoves(game.moves);
    if (!complete && !hasWarned)
      warn(`game ${game.game} is too long for games.csv; of such games, only the first moves are exported`);
    hasWarned ||= !complete;
    const rows = moves.map((text): Cell[] => {
      const position = run.game.notation.viewText(run.game.views.view(review.state, review.turn ?? 0));
      const { number, seat, move, best, regret } = playStored(run, game, review, text);
      return [
        game.game,
        game.board,
        number,
        entrants[game.entrants[seat]].label,
        seat === 0 ? "first" : "second",
        position,
        move,
        best,
        regret,
      ];
    });
    yield encodeRows(rows, csv.delimiter);
  }
}

function* jsonl(run: StoredRun): Generator<string> {
  const columns = gameColumns(run.game);
  const { entrants } = run.manifest.plan;
  for (const [game, board] of gamesWithBoards(run)) {
    const { moves, complete } = splitMoves(game.moves);
    const [first, second] = game.entrants.map((entrant) => entrants[entrant].label);
    const special: Record<string, unknown> = { first, second, strategy: first, moves };
    const fields = game.cells.map((cell, i) => {
      const name = columns[i];
      return [
        name,
        special[name] ?? (name === "winner" || name === "reason" ? cell : cell === "" ? null : Number(cell)),
      ];
    });
    yield `${JSON.stringify({ ...Object.fromEntries(fields), moves_complete: complete, ...run.game.boards.record(board) })}\n`;
  }
}

function* markdown(run: StoredRun): Generator<string> {
  const result = resultOf(run);
  const heading = runHeading(run, result) + (result.status === "finished" ? "" : " (unfinished)");
  yield `${markdownTable(leaderboardTable(result.leaderboard, run.game, "brief"))}\n\n${markdownText(printable(heading))}\n`;
}

/** The text of an export, in pieces of a size that is efficient to write. */
export function* exportRun(
  run: StoredRun,
  format: "moves" | "jsonl" | "markdown",
  warn: (message: string) => void,
): Generator<string> {
  let text = "";
  for (const piece of { moves, jsonl, markdown }[format](run, warn)) {
    text += piece;
    if (text.length < 1 << 16) continue;
    yield text;
    text = "";
  }
  yield text;
}
