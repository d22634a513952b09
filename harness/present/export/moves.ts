import { type PerfectPlay, SEAT_NAMES } from "../../../games/game.ts";
import { GameState } from "../../../games/game-state.ts";
import { InputError, messageOf } from "../../../games/input-error.ts";
import { TextBuffer } from "../../base/text-buffer.ts";
import type { Warnings } from "../../base/warnings.ts";
import { splitMoves } from "../../core/move-log.ts";
import { type RulesGame, withRules } from "../../core/open-game.ts";
import { CellWriter, type Encoded } from "../../store/cell-writer.ts";
import type { StoredGames } from "../../store/checkpoint.ts";
import { encodeHeader } from "../../store/csv.ts";
import { readWholeGames } from "../../store/more-moves.ts";
import { gamesWithBoards } from "../../store/read-boards.ts";
import { readFaults, standInsFrom } from "../../store/read-faults.ts";
import { chanceSeedOf, readStoredMove, type StoredGame } from "../../store/read-games.ts";

export const MOVE_COLUMNS = [
  "game",
  "board",
  "move_number",
  "strategy",
  "seat",
  "position",
  "move",
  "best_move",
  "regret",
];
const PIECE_BYTES = 1 << 20;

const bufferOf = (bytes: number) => new TextBuffer(new ArrayBuffer(bytes), 0, bytes);

/** Plays stored games again, and writes a row for each move. There are many, so they go straight to bytes. */
class MoveRows {
  private readonly stored: StoredGames;
  private readonly game: RulesGame;
  private readonly cells: CellWriter;
  /** The cells `strategy` and `seat`, by entrant and seat. */
  private readonly movers: Encoded[][];
  private readonly chance: Encoded;
  /** The same cells for the stand-in of each seat, which is no strategy. */
  private readonly standIns: Encoded[];
  private readonly position: GameState;
  private buffer = bufferOf(2 * PIECE_BYTES);
  private board: unknown;
  private perfectPlay: PerfectPlay<unknown, unknown> | undefined;

  constructor(stored: StoredGames, game: RulesGame) {
    const { entrants, csv } = stored.plan;
    this.stored = stored;
    this.game = game;
    this.cells = new CellWriter(csv);
    this.movers = entrants.map(({ label }) => SEAT_NAMES.map((seat) => this.cells.encoded(label, seat)));
    this.chance = this.cells.encoded("", "chance");
    this.standIns = SEAT_NAMES.map((seat) => this.cells.encoded("", seat));
    this.position = new GameState(game);
    this.cells.open(this.buffer);
  }

  get isFull(): boolean {
    return this.cells.at >= PIECE_BYTES;
  }

  /** Takes the rows so far. Their bytes are overwritten when more rows are added. */
  take(): Uint8Array {
    const rows = this.buffer.bytes.subarray(0, this.cells.at);
    this.cells.at = 0;
    return rows;
  }

  private grow(needed: number): void {
    const larger = bufferOf(2 * needed);
    const { at } = this.cells;
    this.buffer.bytes.copy(larger.bytes, 0, 0, at);
    this.buffer = larger;
    this.cells.open(larger);
    this.cells.at = at;
  }

  add(game: StoredGame, board: unknown, moves: string[], standInFrom: number[]): void {
    const { cells, stored, position } = this;
    const { views, notation, solve } = this.game;
    if (board !== this.board) this.perfectPlay = solve?.(board);
    this.board = board;

    // Every row of a game begins with the same two cells, so later rows copy them from the first.
    const opening = cells.at;
    let openingLength = 0;
    position.begin(board, chanceSeedOf(stored, game));
    for (let i = 0; i < moves.length; i++) {
      const text = moves[i];
      const { state } = position;
      const seat = position.mover() ?? 0;
      const isChance = typeof seat !== "number";
      const perfectPlay = isChance ? undefined : this.perfectPlay;
      const view = isChance ? "" : notation.viewText(views.view(state, seat));
      const move = readStoredMove(stored, game, position, i + 1, text);
      const regret = perfectPlay ? perfectPlay.regret(state, move) : 0;
      let best = "";
      if (perfectPlay) best = regret > 0 ? notation.moveText(perfectPlay.best(state)) : text;
      // A character may take three bytes, and the rest of a row takes less than a thousand.
      const needed = cells.at + 3 * (view.length + text.length + best.length) + 1000;
      if (needed > this.buffer.bytes.length) this.grow(needed);
      if (i > 0) cells.repeat(opening, openingLength);
      else {
        cells.number(game.game);
        cells.number(game.board);
        openingLength = cells.at - opening;
      }
      cells.number(i + 1);
      if (isChance) cells.prepared(this.chance);
      else cells.prepared(i + 1 >= standInFrom[seat] ? this.standIns[seat] : this.movers[game.entrants[seat]][seat]);
      cells.text(view);
      cells.text(text);
      cells.text(best);
      cells.optional(perfectPlay !== undefined, regret);
      cells.endRow();
      position.play(seat, move);
    }
  }
}

function* moveRows(stored: StoredGames, game: RulesGame, warnings: Warnings): Generator<Uint8Array> {
  const rows = new MoveRows(stored, game);
  const faults = readFaults(stored, () => game.players > 2);
  yield Buffer.from(encodeHeader(MOVE_COLUMNS, stored.plan.csv));
  for (const [row, board] of gamesWithBoards(stored, readWholeGames(stored))) {
    const { moves, complete } = splitMoves(row.moves);
    if (!complete) {
      warnings.tell(
        `game ${row.game} was too long to be kept whole; of such games, only the first moves are exported`,
        "long games",
      );
    }
    rows.add(row, board, moves, standInsFrom(row, faults.get(row.game)));
    if (rows.isFull) yield rows.take();
  }
  yield rows.take();
}

/** Writes a run's moves as CSV, in pieces of whole rows. Asking for a piece overwrites the one before. */
export function exportMoves(stored: StoredGames, warnings: Warnings): Generator<Uint8Array> {
  try {
    return moveRows(stored, withRules(stored.game, "an export of moves"), warnings);
  } catch (error) {
    throw new InputError(`${messageOf(error)}; try --format jsonl or csv`);
  }
}
