// The one way in which turneu starts other people's code: bots, referee programs and compilers.

import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { killQuietly, MARK_VARIABLE } from "./kill.ts";
import { limitCommands, type ResourceLimits, requireMemoryLimit } from "./resource-limits.ts";

export interface ShellScript {
  script: string;
  /** The script's positional parameters. */
  args?: string[];
  cwd?: string;
  stdio: StdioOptions;
  /** A limit on data must be set, or nothing starts. The others are set where the system allows it. */
  limits?: ResourceLimits;
  /** Every process that the script starts inherits this, so that it can be found and killed. */
  mark?: string;
  /** By default, the environment of this process. */
  env?: NodeJS.ProcessEnv;
}

/** Starts a script as the leader of a new process group, so that `killGroup` also ends a wrapper's children. */
export function launch({
  script,
  args = [],
  cwd,
  stdio,
  limits = {},
  mark,
  env = process.env,
}: ShellScript): ChildProcess {
  if (limits.dataBytes) requireMemoryLimit({ dataBytes: limits.dataBytes });
  const commands = ["ulimit -c 0", ...limitCommands(limits)].map((command) => `${command} 2>/dev/null`);
  return spawn("/bin/sh", ["-c", [...commands, script].join("; "), "sh", ...args], {
    // On another machine the run's own folder may not exist.
    cwd: cwd !== undefined && existsSync(cwd) ? cwd : undefined,
    // The queue's address may hold a password.
    env: { ...env, TURNEU_QUEUE: undefined, [MARK_VARIABLE]: mark },
    detached: true,
    stdio,
  });
}

export function killGroup({ pid }: ChildProcess): void {
  if (pid !== undefined) killQuietly(-pid);
}
