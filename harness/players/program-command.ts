import { existsSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { threadId } from "node:worker_threads";
import { contentHash } from "../base/assets.ts";
import { unpack } from "../base/code.ts";
import { fillCommand, shellWord } from "../base/shell.ts";
import type { Program } from "../core/plan.ts";

/** A program's command with its options filled in, and the folder to start it in. A frozen one is laid out among the assets. */
export function programCommand(
  { command, cwd, carried }: Program,
  assets: string,
): { cwd: string; commandWith(options: Record<string, string>): string } {
  const frozen = carried && resolve(unpack(carried, assets));
  return {
    cwd: frozen ?? cwd,
    commandWith: (options) => fillCommand(command, { ...options, ...(frozen && { frozen }) }),
  };
}

/** A referee starts its bots in its own folder, so one that belongs elsewhere is given as a script that goes there first. */
export function commandForReferee(
  program: Program,
  options: Record<string, string>,
  assets: string,
  refereeCwd: string,
): string {
  const { cwd, commandWith } = programCommand(program, assets);
  if (cwd === refereeCwd) return commandWith(options);
  const script = `#!/bin/sh\ncd ${shellWord(cwd)} && exec /bin/sh -c ${shellWord(commandWith(options))}\n`;
  const path = resolve(join(assets, `home-${contentHash(script)}.sh`));
  if (!existsSync(path)) {
    const draft = `${path}.${process.pid}.${threadId}`;
    writeFileSync(draft, script, { mode: 0o755 });
    renameSync(draft, path);
  }
  return shellWord(path);
}
