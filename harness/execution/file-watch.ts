// Notices when a file that the bots or the referee need changes while they play.

import { readFileSync, statSync } from "node:fs";
import { join, relative } from "node:path";
import { InputError } from "../../games/input-error.ts";
import { contentHash } from "../base/assets.ts";
import type { Plan, Program } from "../core/plan.ts";
import { dataOfSource, filesOfProgram } from "../players/program-files.ts";

const NEWLINE = 10;

interface Watched {
  isCode: boolean;
  stamp: string;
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

function filesOf({ game, entrants }: Plan): { path: string; isCode: boolean }[] {
  const programs: Program[] = entrants.flatMap(({ source }) => (source.kind === "program" ? source : []));
  if (game.referee) programs.push(game.referee);
  const live = new Map(
    programs
      .filter(({ carried }) => !carried)
      .map((program) => [`${program.cwd} ${program.built?.original ?? program.command}`, program]),
  );
  const modules = entrants.flatMap(({ source }) =>
    source.kind === "module" && !source.code.carried ? source.code : [],
  );
  return [
    ...[...live.values()]
      .flatMap(({ command, cwd, built }) =>
        built?.original ? dataOfSource(built.original, cwd) : filesOfProgram(command, cwd),
      )
      .filter(({ isCode, isInput }) => isCode || isInput),
    ...modules.flatMap(({ home, data }) => data.map((path) => ({ path: join(home, path), isCode: false }))),
  ];
}

export class FileWatch {
  private readonly plans = new WeakSet<Plan>();
  private readonly files = new Map<string, Watched | undefined>();
  private hasLooked = false;

  add(plan: Plan): void {
    if (this.plans.has(plan)) return;
    this.plans.add(plan);
    for (const { path, isCode } of filesOf(plan)) {
      if (this.files.has(path)) continue;
      const stamp = stampOf(path);
      const contents = contentsOf(path);
      this.files.set(path, { isCode, stamp, bytes: contents.length, hash: contentHash(contents) });
      this.hasLooked = false;
    }
  }

  /** Throws if a file has changed. Data that changes in the very first games, or only gains lines, is taken for a bot's own output. */
  check(): void {
    for (const [path, file] of this.files) {
      if (!file || stampOf(path) === file.stamp) continue;
      file.stamp = stampOf(path);
      const contents = contentsOf(path);
      if (contentHash(contents) === file.hash) continue;
      const earlier = contents.subarray(0, file.bytes);
      const hasGainedLines = contentHash(earlier) === file.hash && (file.bytes === 0 || earlier.at(-1) === NEWLINE);
      if (!file.isCode && (!this.hasLooked || hasGainedLines)) {
        this.files.set(path, undefined);
        continue;
      }
      const message = `${relative(".", path)} has changed while the games were being played, so those since then do not count. Put it back to go on, or start afresh.`;
      throw new InputError(message, { kind: "code-changed" });
    }
    this.hasLooked = true;
  }
}
