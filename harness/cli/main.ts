#!/usr/bin/env node
// The process around the command line: its signals, its console and its exit.

import { Console } from "node:console";
import { exitNow } from "../base/exit.ts";
import { EXIT } from "./command.ts";
import { runOn, showError } from "./run-cli.ts";
import { type Interruption, Terminal } from "./terminal.ts";

/** One Ctrl-C often arrives twice within this time: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** Ctrl-C ends the process at once, unless the command has asked to wind down. A second one ends it even then. */
function listenForInterruption(): Interruption {
  const controller = new AbortController();
  let mayWindDown = false;
  let firstAt: number | undefined;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP", "SIGQUIT"]) {
    process.on(name, () => {
      firstAt ??= performance.now();
      if (!mayWindDown || performance.now() - firstAt > ECHO_MS) exitNow(EXIT.interrupted);
      controller.abort();
    });
  }
  return {
    signal: controller.signal,
    allowWindDown() {
      mayWindDown = true;
    },
  };
}

/** Bots may have left timers or threads behind, so the process is ended rather than left to run out. */
async function exit(code: number): Promise<never> {
  for (const stream of [process.stdout, process.stderr]) {
    if (stream.writableLength > 0 && !stream.destroyed) await new Promise((done) => stream.write("", done));
  }
  exitNow(code);
}

// A user's game runs in this thread too, and must not print into the results.
globalThis.console = new Console(process.stderr);
// Without a listener, a file size limit would kill the process instead of failing the write.
process.on("SIGXFSZ", () => {});

const terminal = new Terminal({
  stdout: process.stdout,
  stderr: process.stderr,
  interruption: listenForInterruption(),
});
process.on("uncaughtException", (error) => exitNow(showError(error, terminal)));
void runOn(terminal, process.argv.slice(2)).then(exit);
