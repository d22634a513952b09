import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BoardFormat, BoardRecord } from "../../games/game.ts";
import type { Assets } from "../base/assets.ts";
import { writeFailure } from "../base/write-file.ts";
import type { BoardList } from "../core/batch.ts";

/** Boards are written and read in chunks of about this many bytes, so that a large file need not fit in memory. */
const CHUNK_BYTES = 1 << 16;

/**
 * Keeps the boards of a boards file on disk as an asset, which is one JSON list of their records without white space.
 */
export class StoredBoards implements BoardList {
  length = 0;
  asset = "";
  private path = "";
  private readonly boards: BoardFormat;
  /**
   * These lists hold the index of each chunk's first board, and the byte at which its text begins. The last entry of
   * each marks the end. The first chunk begins at byte 1, after the opening bracket.
   */
  private readonly firstBoards = [0];
  private readonly offsets = [1];
  private cached = { chunk: -1, boards: [] as unknown[] };

  private constructor(boards: BoardFormat) {
    this.boards = boards;
  }

  static async write(
    batches: AsyncIterable<unknown[]> | unknown[][],
    { boards }: { boards: BoardFormat },
    assets: Assets,
  ): Promise<StoredBoards> {
    const stored = new StoredBoards(boards);
    const hash = createHash("sha256");
    const fd = openSync(assets.draftPath, "w");
    let texts: string[] = [];
    let size = 0;
    const put = (text: string) => {
      const bytes = Buffer.from(text);
      hash.update(bytes);
      try {
        writeFileSync(fd, bytes);
      } catch (error) {
        throw writeFailure(assets.draftPath, error);
      }
      return bytes.length;
    };
    const endChunk = () => {
      const opening = stored.length > 0 ? "," : "[";
      const length = put(opening + texts.join(","));
      stored.length += texts.length;
      stored.firstBoards.push(stored.length);
      stored.offsets.push(stored.offsets[stored.offsets.length - 1] + length);
      texts = [];
      size = 0;
    };
    try {
      for await (const parsed of batches) {
        for (const board of parsed) {
          const text = JSON.stringify(boards.record(board));
          texts.push(text);
          size += text.length;
          if (size > CHUNK_BYTES) endChunk();
        }
      }
      if (texts.length > 0) endChunk();
      put("]");
    } finally {
      closeSync(fd);
    }
    stored.asset = assets.adopt(hash.digest("hex"), "json");
    stored.path = join(assets.folder, stored.asset);
    return stored;
  }

  private boardsOf(chunk: number): unknown[] {
    if (chunk === this.cached.chunk) return this.cached.boards;
    // The comma or bracket after the chunk is left out.
    const bytes = Buffer.allocUnsafe(this.offsets[chunk + 1] - this.offsets[chunk] - 1);
    const fd = openSync(this.path, "r");
    try {
      readSync(fd, bytes, 0, bytes.length, this.offsets[chunk]);
    } finally {
      closeSync(fd);
    }
    const records = JSON.parse(`[${bytes}]`) as BoardRecord[];
    this.cached = { chunk, boards: records.map((record) => this.boards.read(record)) };
    return this.cached.boards;
  }

  slice(from: number, to: number): unknown[] {
    const { firstBoards } = this;
    const parts: unknown[][] = [];
    // Boards are mostly asked for in order, so the search begins at the chunk that was read last.
    let chunk = Math.max(this.cached.chunk, 0);
    while (firstBoards[chunk] > from) chunk--;
    for (; chunk < firstBoards.length - 1 && firstBoards[chunk] < to; chunk++) {
      if (firstBoards[chunk + 1] <= from) continue;
      const first = firstBoards[chunk];
      parts.push(this.boardsOf(chunk).slice(Math.max(from - first, 0), to - first));
    }
    return ([] as unknown[]).concat(...parts);
  }
}
