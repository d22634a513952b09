// The one way in which turneu starts other people's code: bots, referee programs and compilers.

import { type ChildProcess, type StdioOptions, spawn } from "node:child_process";
import { existsSync } from "node:fs";
import { killQuietly, MARK_VARIABLE } from "./kill.ts";

/** What a process, and each one that it starts, may use. All are in bytes. */
export interface ResourceLimits {
  dataBytes?: number;
  addressSpaceBytes?: number;
  fileBytes?: number;
}

export interface ShellScript {
  script: string;
  /** The script's positional parameters. */
  args?: string[];
  cwd?: string;
  stdio: StdioOptions;
  limits?: ResourceLimits;
  /** Every process that the script starts inherits this, so that it can be found and killed. */
  mark?: string;
  /** By default, the environment of this process. */
  env?: NodeJS.ProcessEnv;
}

function limitCommands({ dataBytes, addressSpaceBytes, fileBytes }: ResourceLimits): string[] {
  const commands = ["ulimit -c 0"];
  if (dataBytes) commands.push(`ulimit -d ${Math.ceil(dataBytes / 1024)}`);
  if (addressSpaceBytes) commands.push(`ulimit -v ${Math.ceil(addressSpaceBytes / 1024)}`);
  if (fileBytes) commands.push(`ulimit -f ${Math.ceil(fileBytes / 512)}`);
  return commands;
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
  return spawn("/bin/sh", ["-c", [...limitCommands(limits), script].join("; "), "sh", ...args], {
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
