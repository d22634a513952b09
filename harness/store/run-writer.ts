import { closeSync, constants, fdatasync, fdatasyncSync, ftruncateSync, openSync, writeSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { promisify } from "node:util";
import { printableLines } from "../base/printable.ts";
import { replaceFile, replaceJson, writeFailure } from "../base/write-file.ts";
import type { BatchResult } from "../core/batch.ts";
import type { PlainRecord } from "../core/game-record.ts";
import { boardColumns, FAULT_COLUMNS, gameColumns } from "./columns.ts";
import { encodeHeader, encodeRows } from "./csv.ts";
import { CHECKPOINT_FILE, MANIFEST_FILE, STREAMS, type Stream } from "./manifest.ts";
import { OutputLog } from "./output-log.ts";
import type { StoredRun } from "./progress.ts";
import { checkpointText } from "./progress.ts";
import { learnColumns, refereeRows } from "./referee-rows.ts";

const CHECKPOINT_MS = 1000;

/** Appends results to a run's folder, from where its progress stands. Writes block, which is the back-pressure. */
export class RunWriter {
  private readonly run: StoredRun;
  private readonly files = new Map<Stream, number>();
  private readonly log: OutputLog;
  private lastCheckpoint = performance.now();
  private syncing: Promise<void> | undefined;
  private closed = false;

  constructor(run: StoredRun) {
    this.run = run;
    const { sizes } = run.progress;
    const headers = {
      "games.csv": gameColumns(run.game),
      "boards.csv": boardColumns(run.game),
      "faults.csv": FAULT_COLUMNS,
    };
    for (const name of STREAMS) {
      try {
        const fd = openSync(join(run.folder, name), constants.O_WRONLY | constants.O_CREAT);
        this.files.set(name, fd);
        ftruncateSync(fd, sizes[name]);
      } catch (error) {
        throw writeFailure(join(run.folder, name), error);
      }
      if (sizes[name] === 0 && !(name === "games.csv" && run.game.reported))
        sizes[name] = this.write(name, Buffer.from(encodeHeader(headers[name], run.manifest.plan.csv)));
    }

    this.log = new OutputLog(
      join(run.folder, "output.log"),
      run.manifest.plan.entrants.map(({ label }) => label),
    );
  }

  /** Returns the file's new size, which counts only once the whole batch is written. */
  private write(name: Stream, bytes: Uint8Array): number {
    const size = this.run.progress.sizes[name];
    try {
      for (let done = 0; done < bytes.length; ) {
        done += writeSync(this.files.get(name) as number, bytes, done, bytes.length - done, size + done);
      }
    } catch (error) {
      throw writeFailure(join(this.run.folder, name), error);
    }
    return size + bytes.length;
  }

  /** The header waits for these, since it names what the referee reports. */
  private refereeRows(records: PlainRecord[]): Buffer {
    const { run } = this;
    if (learnColumns(run, records)) replaceJson(join(run.folder, MANIFEST_FILE), run.manifest);
    const header =
      run.progress.sizes["games.csv"] === 0 ? encodeHeader(gameColumns(run.game), run.manifest.plan.csv) : "";
    return Buffer.from(header + refereeRows(run, records));
  }

  /** `count` adds it to the progress. A knockout's later rounds play the boards of the first again, and have no new ones. */
  append(result: BatchResult, count: () => void, hasNewBoards = true): void {
    const { progress, manifest } = this.run;
    const { entrants, csv } = manifest.plan;
    const faults = result.faults.map((fault) => {
      const opponent = fault.opponent === undefined ? undefined : entrants[fault.opponent].label;
      const [detail, output] = [fault.detail, fault.output?.trim() ?? ""].map(printableLines);
      return [
        fault.game,
        fault.board,
        entrants[fault.entrant].label,
        opponent,
        fault.move,
        fault.reason,
        detail,
        output,
      ];
    });
    progress.sizes = {
      "games.csv": this.write("games.csv", this.run.game.reported ? this.refereeRows(result.records) : result.games),
      "boards.csv": this.write("boards.csv", hasNewBoards ? result.boards : new Uint8Array()),
      "faults.csv": this.write("faults.csv", Buffer.from(encodeRows(faults, csv))),
    };
    count();
    for (const [label, text] of result.output) this.log.add(label, text);
    if (!this.syncing && performance.now() - this.lastCheckpoint > CHECKPOINT_MS)
      this.syncing = this.checkpointWhenSafe();
  }

  /** The rows reach the disk before the checkpoint that counts them, so that a power cut leaves a run that resumes. */
  private async checkpointWhenSafe(): Promise<void> {
    const text = checkpointText(this.run);
    try {
      await Promise.all([...this.files.values()].map((fd) => promisify(fdatasync)(fd)));
      if (!this.closed) this.saveCheckpoint(text);
    } catch {
      // The last checkpoint still holds, and the next append meets the same trouble and reports it.
    }
    this.lastCheckpoint = performance.now();
    this.syncing = undefined;
  }

  private saveCheckpoint(text: string): void {
    replaceFile(join(this.run.folder, CHECKPOINT_FILE), text);
  }

  /** Drops any half-written batch, and records where the run stands. */
  async close(): Promise<void> {
    if (this.closed) return;
    this.closed = true;
    try {
      for (const [name, fd] of this.files) {
        ftruncateSync(fd, this.run.progress.sizes[name]);
        fdatasyncSync(fd);
      }
      this.saveCheckpoint(checkpointText(this.run));
      this.log.save();
    } finally {
      await this.syncing;
      for (const fd of this.files.values()) closeSync(fd);
    }
  }
}
