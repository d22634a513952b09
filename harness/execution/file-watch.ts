// Notices when a file that the bots or the referee need changes while they play.

import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { contentHash } from "../base/assets.ts";
import type { Plan, Program } from "../core/plan.ts";
import { dataOfSource, filesOfProgram } from "../players/program-files.ts";

const NEWLINE = 10;

/** A file that the bots or the referee read where it lies, with what it held when the games began. */
export interface LiveFile {
  path: string;
  /** The working folder of the code that needs it. */
  cwd: string;
  isCode: boolean;
  bytes: number;
  hash: string;
}

function stampOf(path: string): string {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "gone";
}

function contentsOf(path: string): Buffer {
  try {
    return readFileSync(path);
  } catch {
    return Buffer.alloc(0);
  }
}

function pathsOf({ game, entrants }: Plan): Pick<LiveFile, "path" | "cwd" | "isCode">[] {
  const programs: Program[] = entrants.flatMap(({ source }) => (source.kind === "program" ? source : []));
  if (game.referee) programs.push(game.referee);
  const live = new Map(
    programs
      .filter(({ carried }) => !carried)
      .map((program) => [`${program.cwd} ${program.built?.original ?? program.command}`, program]),
  );
  const ofPrograms = [...live.values()].flatMap(({ command, cwd, built }) => {
    const files = built?.original ? dataOfSource(built.original, cwd) : filesOfProgram(command, cwd);
    return files.filter(({ isCode, isInput }) => isCode || isInput).map(({ path, isCode }) => ({ path, cwd, isCode }));
  });
  const ofModules = entrants.flatMap(({ source }) => {
    if (source.kind !== "module" || source.code.carried) return [];
    const { home, data } = source.code;
    return data.map((path) => ({ path: join(home, path), cwd: home, isCode: false }));
  });
  return [...ofPrograms, ...ofModules];
}

/** The files that a plan needs and holds no copy of. */
export function liveFilesOf(plan: Plan): LiveFile[] {
  return pathsOf(plan).map((file) => {
    const contents = contentsOf(file.path);
    return { ...file, bytes: contents.length, hash: contentHash(contents) };
  });
}

/** Compares a file with what it held. Data that has only gained lines is most likely a log. */
export function changeOf({ path, isCode, bytes, hash }: LiveFile): "none" | "gained-lines" | "changed" {
  const contents = contentsOf(path);
  if (contentHash(contents) === hash) return "none";
  const earlier = contents.subarray(0, bytes);
  const hasGainedLines = contentHash(earlier) === hash && (bytes === 0 || earlier.at(-1) === NEWLINE);
  return hasGainedLines && !isCode ? "gained-lines" : "changed";
}

export class FileWatch {
  private readonly plans = new WeakSet<Plan>();
  /** By path. The value is undefined for a file that has turned out to be a bot's own output. */
  private readonly files = new Map<string, (LiveFile & { stamp?: string }) | undefined>();
  private hasLooked = false;

  addPlan(plan: Plan): void {
    if (this.plans.has(plan)) return;
    this.plans.add(plan);
    this.addFiles(liveFilesOf(plan));
  }

  addFiles(files: LiveFile[]): void {
    for (const file of files.filter(({ path }) => !this.files.has(path))) {
      this.files.set(file.path, { ...file });
      this.hasLooked = false;
    }
  }

  /** Throws if a file has changed. Data that changes in the very first games, or only gains lines, is taken for a bot's own output. */
  check(): void {
    for (const [path, file] of this.files) {
      const stamp = file && stampOf(path);
      if (!file || stamp === file.stamp) continue;
      const change = changeOf(file);
      if (change === "none") {
        file.stamp = stamp;
        continue;
      }
      if (change === "gained-lines" || (!file.isCode && !this.hasLooked)) {
        this.files.set(path, undefined);
        continue;
      }
      const message = `${relative(".", path)} has changed while the games were being played, so those since then do not count. Put it back to go on, or start afresh.`;
      throw new InputError(message, { kind: "code-changed" });
    }
    this.hasLooked = true;
  }
}
