import { createHash } from "node:crypto";
import { closeSync, openSync, readSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { BoardRecord, Boards, GameParts } from "../../games/game.ts";
import type { Assets } from "../base/assets.ts";
import { writeFailure } from "../base/write-file.ts";
import type { BoardList } from "../core/batch.ts";

/** Boards are read a run at a time, of about this many bytes. */
const RUN_BYTES = 1 << 16;

/** The boards of a boards file, kept on disk as an asset: one JSON list of their records, without white space. */
export class StoredBoards implements BoardList {
  length = 0;
  asset = "";
  private path = "";
  private readonly boards: Boards;
  /** For each run: the index of its first board, and where its text begins. The last entry marks the end. */
  private readonly firsts = [0];
  private readonly offsets = [1];
  private cached = { run: -1, boards: [] as unknown[] };

  private constructor(boards: Boards) {
    this.boards = boards;
  }

  static async write(some: AsyncIterable<unknown[]>, { boards }: GameParts, assets: Assets): Promise<StoredBoards> {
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
    const endRun = () => {
      const length = put((stored.length > 0 ? "," : "[") + texts.join());
      stored.length += texts.length;
      stored.firsts.push(stored.length);
      stored.offsets.push(stored.offsets[stored.offsets.length - 1] + length);
      [texts, size] = [[], 0];
    };
    try {
      for await (const parsed of some) {
        for (const board of parsed) {
          size += texts[texts.push(JSON.stringify(boards.record(board))) - 1].length;
          if (size > RUN_BYTES) endRun();
        }
      }
      if (texts.length > 0) endRun();
      put("]");
    } finally {
      closeSync(fd);
    }
    stored.asset = assets.adopt(hash.digest("hex"), "json");
    stored.path = join(assets.folder, stored.asset);
    return stored;
  }

  private boardsOf(run: number): unknown[] {
    if (run === this.cached.run) return this.cached.boards;
    const bytes = Buffer.allocUnsafe(this.offsets[run + 1] - this.offsets[run] - 1);
    const fd = openSync(this.path, "r");
    try {
      readSync(fd, bytes, 0, bytes.length, this.offsets[run]);
    } finally {
      closeSync(fd);
    }
    this.cached = {
      run,
      boards: (JSON.parse(`[${bytes}]`) as BoardRecord[]).map((record) => this.boards.read(record)),
    };
    return this.cached.boards;
  }

  slice(from: number, to: number): unknown[] {
    const { firsts } = this;
    const parts: unknown[][] = [];
    let run = Math.max(this.cached.run, 0);
    while (firsts[run] > from) run--;
    for (; run < firsts.length - 1 && firsts[run] < to; run++) {
      if (firsts[run + 1] > from)
        parts.push(this.boardsOf(run).slice(Math.max(from - firsts[run], 0), to - firsts[run]));
    }
    return ([] as unknown[]).concat(...parts);
  }
}
