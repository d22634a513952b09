import { spawn } from "node:child_process";
import type { Worker } from "node:worker_threads";
import { runDuties } from "./at-exit.ts";

const living = new Set<Worker>();

/** Notes a thread until it has really ended. */
export function followThread(thread: Worker): void {
  if (living.has(thread)) return;
  living.add(thread);
  thread.once("exit", () => living.delete(thread));
}

/** Kills this process in two seconds, unless it has ended by then and so closed the pipe. */
const LAST_RESORT = 'exec 3<&0; (sleep 2; kill -9 "$1") & read -r _ <&3; kill $!';

/**
 * Ends the process with this code. `process.exit` waits for every thread, and no Node can end one that is inside a
 * native call, such as a read of standard input. Newer Nodes can become a shell that exits at once. On the
 * others, WASI's exit is the C library's own, which waits only for asynchronous calls.
 */
export function exitNow(code: number): never {
  if (living.size > 0) {
    runDuties();
    process.removeAllListeners("warning");
    try {
      const { execve } = process as { execve?: (file: string, args: string[]) => never };
      if (process.platform !== "win32") execve?.("/bin/sh", ["sh", "-c", `exit ${code}`]);
      if (process.platform !== "win32")
        spawn("/bin/sh", ["-c", LAST_RESORT, "sh", String(process.pid)], { stdio: ["pipe", "ignore", "ignore"] }).on(
          "error",
          () => {},
        );
      const { WASI } = process.getBuiltinModule("node:wasi");
      const wasi = new WASI({ version: "preview1", returnOnExit: false });
      wasi.initialize({ exports: { memory: new WebAssembly.Memory({ initial: 1 }) } });
      wasi.wasiImport.proc_exit(code);
    } catch {
      // Without WebAssembly there is only the usual way.
    }
  }
  process.exit(code);
}
