import { resolve } from "node:path";
import { unpack } from "../base/code.ts";
import { fillCommand } from "../base/fill-command.ts";
import type { Source } from "../core/plan.ts";

/** A program's command with its options filled in, and the folder to start it in. A frozen one is laid out among the assets. */
export function programCommand(
  { command, cwd, carried }: Extract<Source, { kind: "program" }>,
  assets: string,
): { cwd: string; commandWith(options: Record<string, string>): string } {
  const frozen = carried && Object.keys(carried).length > 0 ? resolve(unpack(carried, assets)) : undefined;
  return {
    cwd: frozen ?? cwd,
    commandWith: (options) => fillCommand(command, { ...options, ...(frozen && { frozen }) }),
  };
}
