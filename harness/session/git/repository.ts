// Reads a git repository. Nothing here changes its working tree, its index or its list of worktrees.

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, realpathSync, rmSync, statSync } from "node:fs";
import { dirname } from "node:path";
import { InputError, quoted } from "../../../games/input-error.ts";
import { HarnessError, plainCause } from "../../base/errors.ts";

const MAX_OUTPUT_BYTES = 256 * 2 ** 20;
const DEEPEN = "This is a shallow clone; run git fetch --unshallow, or set fetch-depth: 0 in GitHub Actions";

export interface Commit {
  hash: string;
  /** The first line of its message. */
  subject: string;
}

export interface CommitInRange extends Commit {
  /** The paths that differ from its first parent's. */
  changed: string[];
}

export const shortHash = (hash: string) => hash.slice(0, 7);

/** `index` names a file that git is to use in place of the repository's own index. */
function git(folder: string, args: string[], index?: string) {
  // In a hook these variables name places that hold only from the hook's own folder.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_INDEX_FILE: index };
  const result = spawnSync("git", ["-C", folder, ...args], { env, encoding: "utf8", maxBuffer: MAX_OUTPUT_BYTES });
  if (result.error) throw new HarnessError(`cannot run git: ${plainCause(result.error)}; install the package git`);
  return { succeeded: result.status === 0, output: result.stdout, complaint: result.stderr.trim() };
}

/**
 * Returns the path if it is a folder, or else the nearest folder above it. The path may exist only in an older
 * revision.
 */
export function nearestFolder(path: string): string {
  return existsSync(path) && statSync(path).isDirectory() ? path : nearestFolder(dirname(path));
}

export class Repository {
  readonly root: string;

  /** Finds the repository that holds this path. */
  constructor(path: string) {
    const folder = nearestFolder(path);
    const { succeeded, output, complaint } = git(folder, ["rev-parse", "--show-toplevel"]);
    if (!succeeded) {
      throw new InputError(
        `git finds no repository at ${folder} (${complaint.split("\n")[0]}); commit the bot to one, or enter its file without git:`,
      );
    }
    this.root = realpathSync(output.replace(/\n$/, ""));
  }

  private read(args: string[], index?: string): string {
    const { succeeded, output, complaint } = git(this.root, args, index);
    if (!succeeded) throw new HarnessError(`git failed in ${this.root}: ${complaint}`);
    return output;
  }

  private get isShallow(): boolean {
    return this.read(["rev-parse", "--is-shallow-repository"]).trim() === "true";
  }

  private hashOf(revision: string): string | undefined {
    const { succeeded, output } = git(this.root, [
      "rev-parse",
      "--verify",
      "--quiet",
      "--end-of-options",
      `${revision}^{commit}`,
    ]);
    return succeeded && /^[0-9a-f]+\n$/.test(output) ? output.trim() : undefined;
  }

  private adviceFor(revision: string): string {
    if (this.hashOf(`origin/${revision}`)) return `Write origin/${revision}, which it has`;
    return this.isShallow ? DEEPEN : "See git branch --all and git tag, or fetch it first";
  }

  commitNamed(revision: string): Commit {
    const hash = this.hashOf(revision);
    if (!hash) throw new InputError(`${this.root} has no revision ${quoted(revision)}. ${this.adviceFor(revision)}`);
    return { hash, subject: this.read(["log", "-1", "--no-show-signature", "--format=%s", hash, "--"]).trim() };
  }

  /** The first-parent commits after `from`, up to and including `to`, the oldest first. */
  commitsAfter(from: string, to: string): CommitInRange[] {
    const [first, last] = [from, to].map((revision) => this.commitNamed(revision).hash);
    if (!git(this.root, ["merge-base", "--is-ancestor", first, last]).succeeded) {
      const advice = this.isShallow ? DEEPEN : "Put the older first, or begin at their git merge-base";
      throw new InputError(`${quoted(from)} is no ancestor of ${quoted(to)}. ${advice}`);
    }
    const flags = ["--first-parent", "-m", "--reverse", "--no-show-signature", "--no-renames", "--name-only", "-z"];
    const log = this.read(["log", ...flags, "--format=%x00%x00%H %s", `${first}..${last}`, "--"]);
    // Two zero bytes begin each entry. A single one ends its first line, and each of its paths.
    return log
      .split(/\0\0+/)
      .filter(Boolean)
      .map((entry) => {
        const [, hash, subject, paths] = /^(\w+) ([^\0]*)\0?\n?(.*)$/s.exec(entry) ?? [];
        return { hash, subject, changed: paths.split("\0").filter(Boolean) };
      });
  }

  /** Writes a commit's files into a new folder. Unlike `git archive`, this leaves out nothing. */
  checkOut({ hash }: Commit, folder: string): void {
    const index = `${folder}.index`;
    // The user's settings must not leave files out, nor write anything into the repository.
    const settings = ["-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false"];
    mkdirSync(folder, { recursive: true });
    this.read([...settings, "read-tree", hash], index);
    this.read([...settings, "checkout-index", "--all", `--prefix=${folder}/`], index);
    rmSync(index);
  }
}
