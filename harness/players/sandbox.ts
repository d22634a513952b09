// Confines other people's code with bubblewrap. It gets no network and none of the user's files, and may start few processes.

import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { homedir } from "node:os";
import { dirname } from "node:path";
import { cacheFolder } from "../base/cache.ts";
import { HarnessError } from "../base/errors.ts";
import { shellWord } from "../base/shell.ts";
import { installationOf } from "./installation.ts";

export const UNCONFINED = "bubblewrap is missing or does not work here, so solutions compile and run unconfined";

/** Each process of a confined bot has this much memory, unless --memory says otherwise. */
export const CONFINED_MEMORY = 2 ** 30;

const SYSTEM = ["/usr", "/bin", "/lib", "/lib64", "/lib32", "/etc/alternatives", "/etc/ld.so.cache", "/etc/fpc.cfg"];
const WORK_BYTES = 16 * 2 ** 20;
/** Threads count as processes. */
const MAX_PROCESSES = 64;

export interface Confinement {
  /** Files and folders that it may read, beside the system's. */
  shown?: string[];
  /** Words that may name programs on the PATH. It may read the installations of those that do. */
  tools?: string[];
  /** A folder that it may write to, and sees as /work. Otherwise that is a small one in memory. */
  workFolder?: string;
  /** It starts in /work, unless this is set. */
  cwd?: string;
  maxProcesses?: number;
}

/** A way to set up the sandbox: the flags for bubblewrap, and the shell words that come before the command inside it. */
interface Way {
  flags: string;
  prefix: string;
}

const AS_USER: Way = { flags: "--unshare-all --cap-drop ALL", prefix: "" };

/** No limit on processes holds for root, so there the command runs under a user id of its own. */
const AS_ROOT: Way = {
  flags:
    "--unshare-ipc --unshare-pid --unshare-net --unshare-uts --cap-drop ALL --cap-add CAP_SETUID --cap-add CAP_SETGID",
  prefix: "setpriv --reuid $((20000 + $$ % 40000)) --regid 65534 --clear-groups --inh-caps -all",
};

const isWithin = (path: string, folder: string) => path.startsWith(`${folder}/`);

/** Outer folders come first, so that the user's own are covered again where a shown folder holds them. */
function mountsOf(shown: string[]): string[] {
  const settings = readdirSync("/etc").filter((name) => /^(java|fpc)-/.test(name));
  const visible = [...new Set([...SYSTEM, ...settings.map((name) => `/etc/${name}`), ...shown])];
  const covered = [process.cwd(), homedir(), cacheFolder()].filter(
    (path) => !visible.includes(path) && visible.some((folder) => isWithin(path, folder)),
  );
  const parents = new Set(visible.flatMap(parentsOf));
  const mounts = [
    ...[...parents].map((path) => ({ path, words: ["--dir", path] })),
    ...visible.map((path) => ({ path, words: ["--ro-bind-try", path, path] })),
    ...covered.map((path) => ({ path, words: ["--size", "4096", "--tmpfs", path] })),
  ];
  const isNeeded = ({ path, words }: (typeof mounts)[number]) =>
    words[0] !== "--dir" || !visible.some((folder) => path === folder || isWithin(path, folder));
  return mounts
    .filter(isNeeded)
    .sort((a, b) => a.path.length - b.path.length)
    .flatMap(({ words }) => words);
}

/** bubblewrap would make these for root alone. */
function parentsOf(path: string): string[] {
  const parent = dirname(path);
  return parent === "/" || parent === path ? [] : [parent, ...parentsOf(parent)];
}

function commandIn(way: Way, script: string, confinement: Confinement): string {
  const { shown = [], tools = [], workFolder, cwd = "/work", maxProcesses = MAX_PROCESSES } = confinement;
  const installations = tools.flatMap((word) => installationOf(word) ?? []);
  const environment = {
    PATH: [...new Set([...installations.map(({ program }) => dirname(program)), "/usr/bin", "/bin"])].join(":"),
    HOME: "/work",
    TMPDIR: "/work",
    LANG: "C.UTF-8",
    PYTHONUSERBASE: `${homedir()}/.local`,
    OMP_NUM_THREADS: "1",
  };
  const work = workFolder ? ["--bind", workFolder] : ["--perms", "1777", "--size", String(WORK_BYTES), "--tmpfs"];
  const view = [
    ...Object.entries(environment).flatMap((pair) => ["--setenv", ...pair]),
    ...work,
    "/work",
    ...mountsOf([...installations.flatMap(({ folders }) => folders), ...shown]),
    ...["--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev", "--remount-ro", "/", "--chdir", cwd],
  ];
  const inside = `${way.prefix} prlimit --nproc=${maxProcesses} /bin/sh -c ${shellWord(script)} sh "$@"`;
  return `exec bwrap ${way.flags} --die-with-parent --clearenv ${view.map(shellWord).join(" ")} ${inside}`;
}

let chosen: { way: Way | undefined } | undefined;

/** Containers often have the program but forbid the namespaces that it needs, so each way is tried once. */
function workingWay(): Way | undefined {
  if (process.platform !== "linux") return undefined;
  // Another user id can read the bot's files only if they were made readable for all.
  const mayChangeUser = process.getuid?.() === 0 && (process.umask() & 0o005) === 0;
  const works = (way: Way) =>
    spawnSync("/bin/sh", ["-c", commandIn(way, "true", {})], { stdio: "ignore", timeout: 5000 }).status === 0;
  chosen ??= { way: (mayChangeUser ? [AS_ROOT, AS_USER] : [AS_USER]).find(works) };
  return chosen.way;
}

export const canConfine = () => workingWay() !== undefined;

/** Throws where there is no sandbox. */
export function requireSandbox(): Way {
  const way = workingWay();
  if (way) return way;
  throw new HarnessError(
    "other people's code runs in a sandbox, and bubblewrap is missing or does not work here; install it, or add --no-sandbox if you trust the code",
  );
}

/** The shell script that runs `script` in the sandbox, with the same positional parameters. */
export function confined(script: string, confinement: Confinement): string {
  return commandIn(requireSandbox(), script, confinement);
}
