import { spawnSync } from "node:child_process";

export const UNCONFINED = "bubblewrap is missing or does not work here, so solutions compile and run unconfined";

const APART = ["bwrap", "--unshare-all", "--die-with-parent", "--cap-drop", "ALL", "--clearenv"];
const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/lib32", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fpc.cfg"];
const WORK_BYTES = 16 * 2 ** 20;

const readOnly = (paths: string[]) => paths.flatMap((path) => ["--ro-bind-try", path, path]);
const workFolder = ["--size", String(WORK_BYTES), "--tmpfs", "/work", "--chdir", "/work", "--remount-ro", "/"];

let works: boolean | undefined;

/** Containers often have the program but forbid the namespaces that it needs. */
export function canConfine(): boolean {
  const [command, ...args] = [...APART, ...readOnly(SYSTEM), ...workFolder, "/bin/true"];
  works ??= spawnSync(command, args, { stdio: "ignore", timeout: 5000 }).status === 0;
  return works;
}

/** A compiler sees the system's folders, its own installation and the scratch folder, and has no network. */
export function confinedCompiler(command: string[], folder: string, installation: string[]): string[] {
  if (!canConfine()) return command;
  const environment = ["--setenv", "PATH", process.env.PATH ?? "/usr/bin", "--setenv", "TMPDIR", "/work"];
  const view = [
    ...readOnly([...SYSTEM, ...installation]),
    "--dev",
    "/dev",
    "--bind",
    folder,
    "/work",
    "--chdir",
    "/work",
  ];
  return [...APART, ...environment, ...view, "--remount-ro", "/dev", "--remount-ro", "/", ...command];
}

/** A solution is linked statically, so it sees nothing but itself and a small folder in memory. */
export function confinedSolution(program: string): string[] {
  return canConfine() ? [...APART, "--ro-bind", program, "/solution", ...workFolder, "/solution"] : [program];
}
