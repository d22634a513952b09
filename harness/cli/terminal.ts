import { Console } from "node:console";
import { performance } from "node:perf_hooks";
import { codeOf, HarnessError, plainCause } from "../base/errors.ts";
import { exitNow } from "../base/exit.ts";
import { printable } from "../base/printable.ts";
import { EXIT } from "./command.ts";

/** One Ctrl-C often arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** The process's streams and signals, as the commands use them. */
export class Terminal {
  json = false;
  quiet = false;
  failure: { error: unknown } | undefined;
  /** Called before a line goes to stderr, to clear a progress bar. */
  beforeNote = () => {};
  private readonly interruption = new AbortController();
  private readonly stdout = process.stdout;
  private interruptedAt: number | undefined;
  private isGraceful = false;
  private outputError: unknown;

  constructor() {
    process.stderr.on("error", () => {});
    this.stdout.on("error", (error) => {
      this.outputError ??= error;
    });
    // A user's game runs in this thread too, and must not print into the results.
    globalThis.console = new Console(process.stderr);
    for (const signal of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) process.on(signal, () => this.interrupt());
    // Without a listener, a file size limit would kill the process instead of failing the write.
    process.on("SIGXFSZ", () => {});
  }

  private interrupt(): void {
    this.interruptedAt ??= performance.now();
    if (!this.isGraceful || performance.now() - this.interruptedAt > ECHO_MS) exitNow(EXIT.interrupted);
    this.interruption.abort();
  }

  get signal(): AbortSignal {
    return this.interruption.signal;
  }

  /** From now on Ctrl-C aborts `signal` instead of ending the process. A second one still does. */
  windDownOnInterrupt(): void {
    this.isGraceful = true;
  }

  /** False once nobody reads the output any more. */
  async write(text: string | Uint8Array): Promise<boolean> {
    if (!this.outputError) {
      await new Promise<void>((resolve) =>
        this.stdout.write(text, (error) => {
          this.outputError ??= error ?? undefined;
          resolve();
        }),
      );
    }
    if (this.outputError && !["EPIPE", "EIO", "ECONNRESET"].includes(codeOf(this.outputError) ?? "")) {
      throw new HarnessError(`cannot write the output: ${plainCause(this.outputError)}`);
    }
    return !this.outputError;
  }

  /** The command's result: one JSON value, or text for people. */
  async result(value: unknown, text: () => string | Promise<string>): Promise<void> {
    await this.write(`${this.json ? JSON.stringify(value, null, 2) : await text()}\n`);
  }

  /** Something that the user needs, even with --quiet. */
  tell(message: string): void {
    this.beforeNote();
    process.stderr.write(`${printable(message)}\n`);
  }

  readonly note = (message: string): void => {
    if (!this.quiet) this.tell(message);
  };

  /** For a failure after which the command still has a result to show. */
  readonly failLater = (error: unknown): void => {
    this.failure ??= { error };
  };

  readonly warn = (message: string): void => this.tell(`warning: ${message}`);

  /** Bots may have left timers or threads behind, so the process is ended rather than left to run out. */
  async exit(code: number): Promise<never> {
    for (const stream of [this.stdout, process.stderr]) {
      if (stream.writableLength > 0 && !stream.destroyed) await new Promise((done) => stream.write("", done));
    }
    exitNow(code);
  }
}
