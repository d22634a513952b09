import type { Writable } from "node:stream";
import { codeOf, HarnessError, plainCause } from "../base/errors.ts";
import { printable } from "../base/printable.ts";
import { shorten } from "../present/shorten.ts";

const MAX_WIDTH = 100;
const PROGRESS_MS = 100;
const LOG_MS = 5000;
/** This goes back to the start of the line, and erases it. */
const CLEAR_LINE = "\r\x1b[K";
/** These mean that nobody reads the output any more. */
const READER_GONE = ["EPIPE", "EIO", "ECONNRESET"];

type Stream = Writable & { isTTY?: boolean; columns?: number };

/** How a command learns of Ctrl-C. */
export interface Interruption {
  signal: AbortSignal;
  /** From now on Ctrl-C aborts `signal` instead of ending the process. */
  allowWindDown(): void;
}

export interface Surroundings {
  stdout: Stream;
  stderr: Stream;
  interruption?: Interruption;
}

/** Results go to standard output. Progress, notes and errors go to standard error. */
export class Terminal {
  json = false;
  quiet = false;
  verbose = false;
  /** An error after which the command went on to show its result. */
  failure: { error: unknown } | undefined;
  readonly stdout: Stream;
  readonly stderr: Stream;
  private readonly interruption: Interruption | undefined;
  private outputError: unknown;
  private loggedAt = performance.now();
  /** When the line of progress was drawn, for as long as it is on the screen. */
  private progressAt: number | undefined;

  constructor({ stdout, stderr, interruption }: Surroundings) {
    this.stdout = stdout;
    this.stderr = stderr;
    this.interruption = interruption;
    stderr.on("error", () => {});
    stdout.on("error", (error) => {
      this.outputError ??= error;
    });
  }

  get width(): number {
    return Math.min(MAX_WIDTH, this.stdout.columns || MAX_WIDTH);
  }

  get signal(): AbortSignal | undefined {
    return this.interruption?.signal;
  }

  allowWindDown(): void {
    this.interruption?.allowWindDown();
  }

  /** Replaces the line of progress. Once games are under way, Ctrl-C lets the command save them before it ends. */
  showProgress(line: string): void {
    this.allowWindDown();
    if (this.quiet || !this.stderr.isTTY) return;
    if (this.progressAt !== undefined && performance.now() - this.progressAt < PROGRESS_MS) return;
    this.progressAt = performance.now();
    this.stderr.write(CLEAR_LINE + shorten(printable(line), (this.stderr.columns || MAX_WIDTH) - 1));
  }

  /** Writes progress as a line of its own, at most every few seconds, which suits the log of a CI job. */
  readonly logProgress = (progress: string): void => {
    if (performance.now() - this.loggedAt < LOG_MS) return;
    this.loggedAt = performance.now();
    this.note(`  ${progress}`);
  };

  clearProgress(): void {
    if (this.progressAt !== undefined) this.stderr.write(CLEAR_LINE);
    this.progressAt = undefined;
  }

  /** Returns false once nobody reads the output any more. */
  async write(text: string | Uint8Array): Promise<boolean> {
    this.clearProgress();
    if (!this.outputError) {
      const error = await new Promise((resolve) => this.stdout.write(text, resolve));
      this.outputError ??= error ?? undefined;
    }
    if (this.outputError && !READER_GONE.includes(codeOf(this.outputError) ?? "")) {
      throw new HarnessError(`cannot write the output: ${plainCause(this.outputError)}`);
    }
    return !this.outputError;
  }

  /** Shows the command's result, as one JSON value or as text for people. */
  async result(value: unknown, text: () => string): Promise<void> {
    await this.write(`${this.json ? JSON.stringify(value, null, 2) : text()}\n`);
  }

  /** Says something that the user needs, even with --quiet. */
  tell(message: string): void {
    this.clearProgress();
    this.stderr.write(`${printable(message)}\n`);
  }

  readonly note = (message: string): void => {
    if (!this.quiet) this.tell(message);
  };

  readonly warn = (message: string): void => this.tell(`warning: ${message}`);

  /** Keeps an error to be shown after the command's result. Only the first is kept. */
  readonly failLater = (error: unknown): void => {
    this.failure ??= { error };
  };
}
