import { splitMoves } from "../../core/move-log.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { seatColumn } from "../../store/columns.ts";
import { numberIn } from "../../store/csv.ts";
import { readWholeGames } from "../../store/more-moves.ts";
import { gamesWithBoards } from "../../store/read-boards.ts";
import { storedColumns } from "../../store/read-games.ts";

const TEXT_COLUMNS = ["winner", "reason", "forfeited"];
const PIECE_LENGTH = 1 << 16;

function jsonValue(column: string, cell: string): string | number | null {
  if (TEXT_COLUMNS.includes(column)) return cell;
  return cell === "" ? null : numberIn(cell);
}

/** `run` is left out of an export of one folder. */
export function* jsonLines(stored: StoredGames, run: string | undefined): Generator<string> {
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
    piece += `${JSON.stringify({ run, ...fields, moves, moves_complete: complete, ...game.boards.record(board) })}\n`;
    if (piece.length < PIECE_LENGTH) continue;
    yield piece;
    piece = "";
  }
  yield piece;
}
