import { existsSync, readdirSync, renameSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { threadId } from "node:worker_threads";
import { contentHash } from "../base/assets.ts";
import { rootOf, unpack } from "../base/code.ts";
import { dataLimitFor } from "../base/node-reserve.ts";
import { limitCommands } from "../base/resource-limits.ts";
import { fillCommand, shellWord } from "../base/shell.ts";
import type { BuiltFiles, Program } from "../core/plan.ts";
import { isInterpreter } from "./program-files.ts";
import { CONFINED_MEMORY, confined } from "./sandbox.ts";

const SHELL_WORD = /[^\s;&|<>()'"]+/g;

/** Lays out a build, with links to the other files beside its source, since a script may look for data next to itself. */
function layOut({ files, original }: BuiltFiles, assets: string): string {
  const folder = resolve(unpack(files, assets, original));
  const home = original && dirname(original);
  for (const name of home && existsSync(home) ? readdirSync(home) : []) {
    try {
      symlinkSync(join(home ?? "", name), join(folder, name));
    } catch {
      // The build has a file of that name, or another thread has made the link.
    }
  }
  return folder;
}

/** A program's command with its options filled in, and the folder to start it in. A frozen one is laid out among the assets. */
export function programCommand(
  { command, cwd, carried, built, isConfined }: Program,
  assets: string,
): { cwd: string; commandWith(options: Record<string, string>, moreWords?: string[]): string } {
  const places: Record<string, string> = {};
  if (carried) places.frozen = resolve(unpack(carried, assets));
  if (built) places.built = layOut(built, assets);
  function commandWith(options: Record<string, string>, moreWords: string[] = []): string {
    const args = built ? Object.entries(options).map(([name, value]) => shellWord(`${name}=${value}`)) : [];
    const script = [fillCommand(command, { ...options, ...places }), ...args, ...moreWords].join(" ");
    if (!isConfined) return script;
    const shown = Object.values(places).map(rootOf);
    const tools = command.match(SHELL_WORD)?.filter((word) => !word.includes("/") || isInterpreter(word));
    return confined(script, { shown, tools, cwd: places.frozen });
  }
  return { cwd: places.frozen ?? cwd, commandWith };
}

/** A referee starts its bots in its own folder, so one that belongs elsewhere, or in a sandbox, is given as a script. */
export function commandForReferee(
  program: Program,
  options: Record<string, string>,
  assets: string,
  referee: { cwd: string; needsOneWord: boolean },
): string {
  const { cwd, commandWith } = programCommand(program, assets);
  const command = commandWith(options);
  const isFit = !referee.needsOneWord || shellWord(command) === command;
  if (cwd === referee.cwd && !program.isConfined && isFit) return command;
  const dataBytes = program.isConfined ? dataLimitFor(program.command, CONFINED_MEMORY) : undefined;
  const limits = limitCommands({ dataBytes }).join("\n");
  // A referee may add arguments, which only a simple command can take at its end.
  const inner = commandWith(options, /[;&|#\n(){}]/.test(program.command.replace(/\{[\w-]+\}/g, "")) ? [] : ['"$@"']);
  const script = `#!/bin/sh\n${limits}\ncd ${shellWord(cwd)} && exec /bin/sh -c ${shellWord(inner)} sh "$@"\n`;
  const path = resolve(join(assets, `home-${contentHash(script)}.sh`));
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}.${threadId}`;
    writeFileSync(draft, script, { mode: 0o755 });
    renameSync(draft, path);
  }
  if (referee.needsOneWord) return path;
  // Many referees split a bot's command at spaces and know no quotes. A frozen one has a plain way to the script.
  const nearby = `./${relative(referee.cwd, path)}`;
  return shellWord(path) !== path && shellWord(nearby) === nearby ? nearby : shellWord(path);
}
