import { createHook, executionAsyncResource } from "node:async_hooks";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { BotFault } from "../core/fault.ts";
import type { Heartbeat } from "../core/heartbeat.ts";

/** A module that shares a worker thread with the referee and with other modules. */
export interface CodeOwner {
  readonly playerId: number;
  printed(text: string): void;
  /** It set up a timer, a request or a promise. */
  scheduled(type: string, resource: object): void;
  /** Something that it had scheduled threw or rejected. */
  failedLate(error: unknown): void;
}

const OWNER = Symbol("owner");
type Owned = { [OWNER]?: CodeOwner };

/** Whose code is running: set around direct calls by the owner, and around its callbacks here. */
export const running: { owner: CodeOwner | undefined } = { owner: undefined };

/** This many callbacks of modules in a row may be a chain of promises that never lets the event loop turn. */
const SUSPICIOUS_RUN = 1000;

function followCallbacks(heartbeat: Heartbeat): void {
  const interrupted: (CodeOwner | undefined)[] = [];
  let run = 0;
  createHook({
    init(_id, type, _trigger, resource: Owned) {
      resource[OWNER] = running.owner;
      running.owner?.scheduled(type, resource);
    },
    before() {
      const scheduler = (executionAsyncResource() as Owned)[OWNER];
      if (!running.owner && scheduler) {
        if (++run <= SUSPICIOUS_RUN) heartbeat.enterCallback(scheduler.playerId);
        // From here on the run counts as one long callback, until the loop turns and this one ends it.
        if (run === SUSPICIOUS_RUN) setImmediate(() => {});
      } else if (!running.owner) {
        if (run >= SUSPICIOUS_RUN) heartbeat.leaveCallback();
        run = 0;
      }
      interrupted.push(running.owner);
      running.owner = scheduler ?? running.owner;
    },
    after() {
      const outer = interrupted.pop();
      if (running.owner && !outer && run < SUSPICIOUS_RUN) heartbeat.leaveCallback();
      running.owner = outer;
    },
  }).enable();

  const blame = (owner: CodeOwner | undefined, error: unknown) => {
    if (!owner) throw error;
    owner.failedLate(error);
  };
  let blamed: { error: unknown } | undefined;
  process.on("uncaughtException", (error) => {
    // Node 22 and 24 report an error from a timer a second time, when its owner is no longer known.
    if (!running.owner && blamed && Object.is(blamed.error, error)) return;
    blame(running.owner, error);
    blamed = { error };
  });
  process.on("unhandledRejection", (error, promise) => blame((promise as Owned)[OWNER], error));
}

const OUTPUTS: unknown[] = [1, 2, "/dev/stdout", "/dev/stderr"];

function captureOutput(): void {
  const swallow = (chunk: string | Uint8Array, ...rest: unknown[]) => {
    running.owner?.printed(typeof chunk === "string" ? chunk : Buffer.from(chunk.subarray(-8192)).toString());
    const done = rest.at(-1);
    if (typeof done === "function") process.nextTick(done, null, Buffer.byteLength(chunk), chunk);
    return Buffer.byteLength(chunk);
  };
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: string | Uint8Array, ...rest: unknown[]) => swallow(chunk, ...rest) >= 0;
  }
  for (const name of ["write", "writeSync", "writeFileSync", "appendFileSync"] as const) {
    const original = fs[name] as (...args: unknown[]) => unknown;
    const trap = (_: unknown, self: unknown, [file, chunk, ...rest]: [unknown, string, ...unknown[]]) =>
      OUTPUTS.includes(file) ? swallow(chunk, ...rest) : original.call(self, file, chunk, ...rest);
    Object.assign(fs, { [name]: new Proxy(original, { apply: trap }) });
  }
}

function trapExit(): void {
  const { exit } = process;
  process.exit = (code) => {
    if (!running.owner) return exit(code);
    const fault = new BotFault("crash", `it called process.exit(${code ?? ""})`);
    running.owner.failedLate(fault);
    throw fault;
  };
}

/** Node reports an error from a microtask only after it has left the callback, when the owner is forgotten. */
function trapMicrotasks(): void {
  const enqueue = globalThis.queueMicrotask;
  globalThis.queueMicrotask = (callback) => {
    const { owner } = running;
    if (!owner) return enqueue(callback);
    enqueue(() => {
      try {
        callback();
      } catch (error) {
        owner.failedLate(error);
      }
    });
  };
}

let installed = false;

/** Makes this thread charge whatever a module's callbacks print, throw or hang on to that module. */
export function containModules(heartbeat: Heartbeat): void {
  if (installed) return;
  installed = true;
  followCallbacks(heartbeat);
  captureOutput();
  trapExit();
  trapMicrotasks();
  syncBuiltinESMExports();
}
