import type { Lineup } from "../core/batch.ts";
import { ranOutOfTime } from "../core/fault.ts";
import type { GameRecord, Sink } from "../core/game-record.ts";
import { itemSize, writeItem } from "../core/meeting.ts";
import type { BatchBuffer } from "./batch-buffer.ts";

/** Notes the figures of a tuning's games, and knows which duel a timeout has ended, so that it is not waited for again. */
export class DuelSink implements Sink {
  private buffer!: BatchBuffer;
  private duels!: NonNullable<Lineup["duels"]>;
  /** The first board of that duel. */
  private ended = 0;

  into(buffer: BatchBuffer, duels: DuelSink["duels"]): this {
    this.buffer = buffer;
    this.duels = duels;
    return this;
  }

  private firstBoardOf({ boardNumber }: GameRecord): number {
    return boardNumber - ((boardNumber - this.duels.firstBoard) % this.duels.boardsEach);
  }

  /** If so, it fills in the record with a game that nobody will read. */
  skips(record: GameRecord): boolean {
    if (this.ended !== this.firstBoardOf(record)) return false;
    record.clearResult();
    return true;
  }

  addGame(record: GameRecord): void {
    const { items, counts } = this.buffer;
    writeItem(items, counts[0]++ * itemSize(record.seats.length), record.forfeits, record.seats);
    if (record.fault && ranOutOfTime(record.fault)) this.ended = this.firstBoardOf(record);
  }
}
