import { createHook, executionAsyncResource } from "node:async_hooks";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import type { Pulse } from "../referee/pulse.ts";
import { BotFault } from "./player.ts";

/** A module that shares a worker thread with the referee and with other modules. */
export interface Tenant {
  readonly entrant: number;
  printed(text: string): void;
  /** It set up a timer, a request or a promise. */
  scheduled(type: string, resource: object): void;
  /** Something that it had scheduled threw or rejected. */
  failedLate(error: unknown): void;
}

const OWNER = Symbol("owner");
type Owned = { [OWNER]?: Tenant };

/** Whose code is running: set around direct calls by the tenant, and around its callbacks here. */
export const running: { tenant: Tenant | undefined } = { tenant: undefined };

function followCallbacks(pulse: Pulse): void {
  const interrupted: (Tenant | undefined)[] = [];
  createHook({
    init(_id, type, _trigger, resource: Owned) {
      resource[OWNER] = running.tenant;
      running.tenant?.scheduled(type, resource);
    },
    before() {
      const owner = (executionAsyncResource() as Owned)[OWNER];
      if (owner && !running.tenant) pulse.enterCallback(owner.entrant);
      interrupted.push(running.tenant);
      running.tenant = owner ?? running.tenant;
    },
    after() {
      const outer = interrupted.pop();
      if (running.tenant && !outer) pulse.leaveCallback();
      running.tenant = outer;
    },
  }).enable();

  const blame = (tenant: Tenant | undefined, error: unknown) => {
    if (!tenant) throw error;
    tenant.failedLate(error);
  };
  process.on("uncaughtException", (error) => blame(running.tenant, error));
  process.on("unhandledRejection", (error, promise) => blame((promise as Owned)[OWNER], error));
}

function captureOutput(): void {
  const capture = (chunk: unknown) => {
    const text = typeof chunk === "string" ? chunk : Buffer.from((chunk as Uint8Array).subarray(-8192)).toString();
    running.tenant?.printed(text);
  };
  for (const stream of [process.stdout, process.stderr]) {
    stream.write = (chunk: unknown, ...rest: unknown[]) => {
      capture(chunk);
      const done = rest.at(-1);
      if (typeof done === "function") done();
      return true;
    };
  }
  const writeSync = fs.writeSync as (...args: unknown[]) => number;
  fs.writeSync = (fd: number, chunk: string | NodeJS.ArrayBufferView, ...rest: unknown[]) => {
    if (fd !== 1 && fd !== 2) return writeSync(fd, chunk, ...rest);
    capture(chunk);
    return Buffer.byteLength(chunk);
  };
}

function trapExit(): void {
  const { exit } = process;
  process.exit = (code) => {
    if (!running.tenant) return exit(code);
    const fault = new BotFault("crash", `it called process.exit(${code ?? ""})`);
    running.tenant.failedLate(fault);
    throw fault;
  };
}

/** Node reports an error from a microtask only after it has left the callback, when the owner is forgotten. */
function trapMicrotasks(): void {
  const enqueue = globalThis.queueMicrotask;
  globalThis.queueMicrotask = (callback) => {
    const { tenant } = running;
    if (!tenant) return enqueue(callback);
    enqueue(() => {
      try {
        callback();
      } catch (error) {
        tenant.failedLate(error);
      }
    });
  };
}

let installed = false;

/** Makes this thread charge whatever a module's callbacks print, throw or hang on to that module. */
export function containModules(pulse: Pulse): void {
  if (installed) return;
  installed = true;
  followCallbacks(pulse);
  captureOutput();
  trapExit();
  trapMicrotasks();
  syncBuiltinESMExports();
}
