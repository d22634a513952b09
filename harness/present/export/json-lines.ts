import { splitMoves } from "../../core/move-log.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { seatColumn } from "../../store/columns.ts";
import { numberIn, unescapeFormula } from "../../store/csv.ts";
import { readWholeGames } from "../../store/more-moves.ts";
import { gamesWithBoards } from "../../store/read-boards.ts";
import { typedGameColumns } from "./stored-tables.ts";
import { nameBesideRun, type TypedColumn } from "./table.ts";

const PIECE_LENGTH = 1 << 16;

function jsonValue({ type }: TypedColumn, cell: string): string | number | null {
  if (type === "text") return unescapeFormula(cell);
  return cell === "" ? null : numberIn(cell);
}

/** `run` is left out of an export of one folder. */
export function* jsonLines(stored: StoredGames, run: string | undefined): Generator<string> {
  const { game, plan } = stored;
  const columns = typedGameColumns(stored);
  const names = columns.map(({ name }) => (run === undefined ? name : nameBesideRun(name)));
  let piece = "";
  for (const [row, board] of gamesWithBoards(stored, readWholeGames(stored))) {
    const { moves, complete } = splitMoves(row.moves);
    const fields: Record<string, unknown> = Object.fromEntries(
      columns.map((column, i) => [names[i], jsonValue(column, row.cells[i])]),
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
