import { type ChildProcess, spawn } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";

/** Inherited by every process that a bot starts, however it detaches itself. */
export const MARK_VARIABLE = "TURNEU_MARK";

export function killQuietly(pid: number): void {
  try {
    process.kill(pid, "SIGKILL");
  } catch {
    // It has ended already.
  }
}

export function carries(pid: string, mark: string): boolean {
  try {
    return readFileSync(`/proc/${pid}/environ`).includes(`${MARK_VARIABLE}=${mark}`);
  } catch {
    return false;
  }
}

/** Only Linux shows other processes and their environments. */
export const processIds = () =>
  process.platform === "linux" ? readdirSync("/proc").filter((name) => /^\d+$/.test(name)) : [];

/** Kills the processes whose mark begins with `mark`. It saves time to name those that were there before any such. */
export function killMarked(mark: string, earlier?: Set<string>): void {
  // One may fork while the list is read, so look again until none is left.
  for (let attempt = 0; attempt < 10; attempt++) {
    const marked = processIds().filter((pid) => !earlier?.has(pid) && carries(pid, mark));
    if (marked.length === 0) return;
    for (const pid of marked) killQuietly(Number(pid));
  }
}

/** Waits for the end of its input, which comes when this process dies. Programs get a moment to see the end of theirs. */
const GUARDIAN = `read -r _; sleep 0.2
for attempt in 1 2 3; do
  for found in $(grep -lsaF "$1" /proc/[0-9]*/environ); do pid=\${found#/proc/}; kill -9 "\${pid%/environ}"; done
done`;

/** Starts a process that kills the marked ones if this one dies, even by `kill -9`. Kill it to call that off. */
export function guardMarked(mark: string): ChildProcess | undefined {
  if (process.platform !== "linux") return undefined;
  const guardian = spawn("/bin/sh", ["-c", GUARDIAN, "sh", `${MARK_VARIABLE}=${mark}`], {
    cwd: "/",
    env: { PATH: `${process.env.PATH}:/usr/bin:/bin` },
    detached: true,
    stdio: ["pipe", "ignore", "ignore"],
  });
  return guardian.on("error", () => {});
}
