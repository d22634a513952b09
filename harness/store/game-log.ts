import { closeSync, constants, fdatasync, fdatasyncSync, ftruncateSync, openSync, rmSync, writeSync } from "node:fs";
import { join } from "node:path";
import { performance } from "node:perf_hooks";
import { setImmediate } from "node:timers/promises";
import { promisify } from "node:util";
import { isHarnessError } from "../base/errors.ts";
import { printableLines } from "../base/printable.ts";
import { readPieces, replaceFile, writeFailure } from "../base/write-file.ts";
import type { BatchResult, Wanted, Work } from "../core/batch.ts";
import type { FaultRecord } from "../core/game-record.ts";
import { dataNamesWith } from "../core/ledger.ts";
import { upTo } from "../core/lineup.ts";
import type { OpenGame } from "../core/open-game.ts";
import { type DataNames, numberNamed, useDataNames } from "../core/reported-data.ts";
import { labelsOf } from "../core/tournament.ts";
import { checkpointText, type StoredGames } from "./checkpoint.ts";
import { boardColumns, FAULT_COLUMNS, gameCells, gameColumns, MORE_MOVES_COLUMNS } from "./columns.ts";
import { type Cell, encodeHeader, encodeRows } from "./csv.ts";
import { CHECKPOINT_FILE, OUTPUT_FILE, type Stream } from "./file-names.ts";
import type { FolderWriter } from "./folder.ts";
import { LogFolder } from "./log-folder.ts";
import { moreMovesRows } from "./more-moves.ts";
import { OutputLog } from "./output-log.ts";
import { columnsAfterEach, withMoreCells, withRowEndings } from "./wider-rows.ts";

const CHECKPOINT_MS = 1000;

/**
 * What a batch must return for a ledger, and for a log if there is one. The columns for a referee program's numbers
 * are known only to the thread that keeps the ledger, so its games come back as records.
 */
export function wantedFor(game: OpenGame, log: GameLog | undefined): Wanted {
  const isStored = log !== undefined;
  return game.kind === "rules"
    ? { gameRows: isStored, boardRows: isStored }
    : { records: "figures", boardRows: isStored, logs: log?.refereeLogs?.path };
}

/**
 * Appends games to the files of a run or a league, and writes its checkpoints. The writes are synchronous, so the games
 * cannot get ahead of the disk.
 */
export class GameLog implements FolderWriter {
  readonly refereeLogs: LogFolder | undefined;
  private readonly stored: StoredGames;
  private readonly descriptors = new Map<Stream, number>();
  /** The descriptors of replaced files stay open to the end, since a checkpoint may still be waiting for them. */
  private readonly retired: number[] = [];
  private readonly output: OutputLog;
  private lastCheckpoint = performance.now();
  private syncing: Promise<void> | undefined;
  private isClosed = false;
  private failure: unknown;

  /** Cuts the files back to the last checkpoint. */
  constructor(stored: StoredGames) {
    const { plan, game, ledger, files } = stored;
    this.stored = stored;
    this.open("games.csv", gameColumns(game, ledger.reportedData.names));
    this.open("boards.csv", boardColumns(game));
    this.open("faults.csv", FAULT_COLUMNS);
    if (files.sizes["more-moves.csv"] > 0) this.open("more-moves.csv", MORE_MOVES_COLUMNS);
    else rmSync(join(files.folder, "more-moves.csv"), { force: true });
    this.output = new OutputLog(join(files.folder, OUTPUT_FILE), labelsOf(plan));
    const keepsLogs = game.kind === "referee-program" && game.settings.keepLogs !== undefined;
    this.refereeLogs = keepsLogs ? new LogFolder(files.folder, game) : undefined;
    this.refereeLogs?.removeAfter(ledger.games);
  }

  private open(name: Stream, columns: string[]): void {
    const { folder, sizes } = this.stored.files;
    const path = join(folder, name);
    try {
      const fd = openSync(path, constants.O_WRONLY | constants.O_CREAT);
      ftruncateSync(fd, sizes[name]);
      if (sizes[name] === 0) sizes[name] = writeAt(fd, 0, this.header(columns));
      this.descriptors.set(name, fd);
    } catch (error) {
      throw writeFailure(path, error);
    }
  }

  private header(columns: string[]): Buffer {
    return Buffer.from(encodeHeader(columns, this.stored.plan.csv));
  }

  private encode(rows: Cell[][]): Buffer {
    return Buffer.from(encodeRows(rows, this.stored.plan.csv));
  }

  /** Returns the file's new size, which counts only once the whole batch is written. */
  private write(name: Stream, bytes: Uint8Array, at = this.stored.files.sizes[name]): number {
    try {
      return writeAt(this.descriptors.get(name) as number, at, bytes);
    } catch (error) {
      throw writeFailure(join(this.stored.files.folder, name), error);
    }
  }

  private rowsOfRecords({ records }: BatchResult, names: DataNames): Buffer {
    const cellsOf = gameCells(this.stored.game, names, this.stored.plan.entrants);
    const rows = records.map((record) => cellsOf({ ...record, traits: [], moves: "" }));
    return this.encode(rows);
  }

  private faultCells({ game, board, entrant, opponent, move, reason, detail, output = "" }: FaultRecord): Cell[] {
    const { entrants } = this.stored.plan;
    const rival = opponent === undefined ? undefined : entrants[opponent].label;
    return [
      game,
      board,
      entrants[entrant].label,
      rival,
      move,
      reason,
      printableLines(detail),
      printableLines(output.trim()),
    ];
  }

  /** Returns the rows of a game of rules, with a cell added for each seat and each name that the bots have reported. */
  private rowsWithNumbers({ gameRows, numbers }: BatchResult, names: DataNames): Uint8Array {
    if (names.seat.length === 0) return gameRows;
    const { game, plan, ledger } = this.stored;
    const { delimiter, decimal = "." } = plan.csv;
    const byGame = new Map(numbers.map((each) => [each.game, each.seats]));
    const [rows] = withRowEndings([gameRows], (row) => {
      const seats = byGame.get(ledger.games + 1 + row);
      const values = names.seat.flatMap((name) => upTo(game.players).map((seat) => numberNamed(seats?.[seat], name)));
      return values.map((value) => delimiter + String(value ?? "").replace(".", decimal)).join("");
    });
    return rows;
  }

  /**
   * Writes games.csv again with further columns, which are empty so far. The checkpoint before it describes both the
   * old file and the new one, so a kill at any moment leaves a folder that opens.
   */
  private widen(names: DataNames): void {
    const { game, plan, ledger, files } = this.stored;
    const path = join(files.folder, "games.csv");
    const { delimiter } = plan.csv;
    const added = columnsAfterEach(gameColumns(game, ledger.reportedData.names), gameColumns(game, names));
    // These two lists hold the text to insert after each old column, in the header and in every other row.
    const headings = added.map((columns) =>
      columns.length > 0 ? delimiter + encodeRows([columns], plan.csv).slice(0, -1) : "",
    );
    const emptyCells = added.map((columns) => delimiter.repeat(columns.length));
    const addedBytes = Buffer.byteLength(headings.join("")) + ledger.games * emptyCells.join("").length;
    const size = files.sizes["games.csv"] + addedBytes;
    this.sync();
    this.saveCheckpoint(checkpointText(this.stored, { names, size }));
    replaceFile(
      path,
      withMoreCells(readPieces(path), delimiter, (row, column) => (row === 0 ? headings : emptyCells)[column]),
    );
    this.retired.push(this.descriptors.get("games.csv") as number);
    files.sizes = { ...files.sizes, "games.csv": size };
    useDataNames(ledger.reportedData, names);
    this.open("games.csv", []);
    this.saveCheckpoint(checkpointText(this.stored));
  }

  private writeGames(result: BatchResult, { wanted }: Work): number {
    const { game, ledger, files } = this.stored;
    const names = dataNamesWith(ledger, result);
    const known = ledger.reportedData.names;
    const hasNewNames = names.game.length > known.game.length || names.seat.length > known.seat.length;
    if (ledger.games > 0 && hasNewNames) this.widen(names);
    // The first games may add columns, so the header is written again before them.
    const at =
      ledger.games === 0 ? this.write("games.csv", this.header(gameColumns(game, names)), 0) : files.sizes["games.csv"];
    const rows = wanted.gameRows ? this.rowsWithNumbers(result, names) : this.rowsOfRecords(result, names);
    return this.write("games.csv", rows, at);
  }

  private writeMoreMoves({ longGames }: BatchResult): number {
    if (longGames.length === 0) return this.stored.files.sizes["more-moves.csv"];
    if (!this.descriptors.has("more-moves.csv")) this.open("more-moves.csv", MORE_MOVES_COLUMNS);
    return this.write("more-moves.csv", this.encode(longGames.flatMap(moreMovesRows)));
  }

  /**
   * Writes a batch. The caller counts it in the ledger next, without waiting for anything in between. Under
   * `--keep-logs losses`, the logs that are kept are those of the games that `entrantOfInterest` lost.
   */
  append(result: BatchResult, work: Work, entrantOfInterest = 0): void {
    if (this.failure) throw this.failure;
    if (!this.syncing && performance.now() - this.lastCheckpoint > CHECKPOINT_MS)
      this.syncing = this.checkpointWhenSafe();
    this.stored.files.sizes = {
      "games.csv": this.writeGames(result, work),
      "boards.csv": this.write("boards.csv", result.boardRows),
      "faults.csv": this.write("faults.csv", this.encode(result.faults.map((fault) => this.faultCells(fault)))),
      "more-moves.csv": this.writeMoreMoves(result),
    };
    for (const [label, text] of result.output) this.output.add(label, text);
    this.refereeLogs?.sift(result.records, entrantOfInterest);
  }

  /** The rows reach the disk before the checkpoint that counts them, so that a power cut leaves a run that resumes. */
  private async checkpointWhenSafe(): Promise<void> {
    // By the next turn of the event loop the caller has counted the batch, and the files and the ledger agree.
    await setImmediate();
    try {
      if (this.isClosed) return;
      const text = checkpointText(this.stored);
      const gamesFile = this.descriptors.get("games.csv");
      await Promise.all([...this.descriptors.values()].map((fd) => promisify(fdatasync)(fd)));
      // If games.csv has been widened meanwhile, the text describes a file that is gone.
      if (!this.isClosed && this.descriptors.get("games.csv") === gamesFile) this.saveCheckpoint(text);
    } catch (error) {
      // The last checkpoint still holds. Playing on would only add games that a kill would lose.
      this.failure = isHarnessError(error) ? error : writeFailure(this.stored.files.folder, error);
    }
    this.lastCheckpoint = performance.now();
    this.syncing = undefined;
  }

  private saveCheckpoint(text: string): void {
    replaceFile(join(this.stored.files.folder, CHECKPOINT_FILE), text);
  }

  /** Puts on the disk all that the ledger counts, and no more. */
  private sync(): void {
    for (const [name, fd] of this.descriptors) {
      ftruncateSync(fd, this.stored.files.sizes[name]);
      fdatasyncSync(fd);
    }
  }

  async close(): Promise<void> {
    if (this.isClosed) return;
    this.isClosed = true;
    try {
      this.sync();
      this.saveCheckpoint(checkpointText(this.stored));
      this.output.save();
      this.refereeLogs?.removeAfter(this.stored.ledger.games);
    } finally {
      await this.syncing;
      for (const fd of [...this.descriptors.values(), ...this.retired]) closeSync(fd);
    }
  }
}

/** Returns where the bytes end. */
function writeAt(fd: number, at: number, bytes: Uint8Array): number {
  let done = 0;
  while (done < bytes.length) done += writeSync(fd, bytes, done, bytes.length - done, at + done);
  return at + done;
}
