import { spawnSync } from "node:child_process";
import { HarnessError } from "./errors.ts";
import { memoryText } from "./units.ts";

/** What a process, and each one that it starts, may use. All are in bytes. */
export interface ResourceLimits {
  dataBytes?: number;
  stackBytes?: number;
  fileBytes?: number;
}

export function limitCommands({ dataBytes, stackBytes, fileBytes }: ResourceLimits): string[] {
  const commands: string[] = [];
  if (dataBytes) commands.push(`ulimit -d ${Math.ceil(dataBytes / 1024)}`);
  if (stackBytes) commands.push(`ulimit -s ${Math.ceil(stackBytes / 1024)}`);
  if (fileBytes) commands.push(`ulimit -f ${Math.ceil(fileBytes / 512)}`);
  return commands;
}

const answers = new Map<string, boolean>();

/** Whether this system would hold a process to these limits. A shell is asked once for each set of them. */
export function canSet(limits: ResourceLimits): boolean {
  // Other systems may accept a limit on memory, but do not count mapped memory towards it.
  if (limits.dataBytes && process.platform !== "linux") return false;
  const script = limitCommands(limits).join(" && ");
  let answer = answers.get(script);
  if (answer === undefined) {
    const { status, error } = spawnSync("/bin/sh", ["-c", script], { stdio: "ignore" });
    if (error) throw error;
    answer = status === 0;
    answers.set(script, answer);
  }
  return answer;
}

/** Throws unless the limits by which `--memory` is enforced can be set. */
export function requireMemoryLimit(limits: ResourceLimits & { dataBytes: number }): void {
  if (canSet(limits)) return;
  const cause = process.platform === "linux" ? "ulimit refuses it here" : "that needs Linux";
  throw new HarnessError(
    `--memory cannot be enforced: a process must be limited to ${memoryText(limits.dataBytes)}, and ${cause}; ` +
      "leave the flag out, or use a system that allows the limit",
  );
}
