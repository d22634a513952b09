// A sweep is an option with a range for its value, such as depth=1..6. It stands for one entrant for each value.

import { InputError } from "../../games/input-error.ts";

const NUMBER = "-?[\\d.]*\\d";
const SWEEP = new RegExp(`^(${NUMBER})?\\.\\.(${NUMBER})?(?::(${NUMBER}))?$`);
/** In a command, a sweep is written `{w=0..2:0.5}`. The shell's own `${w=...}` and `{1..3}` are left alone. */
const COMMAND_SWEEP = new RegExp(`(?<!\\$)\\{([\\w-]+)=(${NUMBER}\\.\\.${NUMBER}(?::${NUMBER})?)\\}`, "g");

/** Returns the ranges in a command, and the command with a plain `{name}` in the place of each. */
export function sweepsInCommand(command: string): { template: string; ranges: Record<string, string> } {
  const ranges = Object.fromEntries([...command.matchAll(COMMAND_SWEEP)].map(([, name, range]) => [name, range]));
  return { template: command.replace(COMMAND_SWEEP, "{$1}"), ranges };
}

function refuseLargeSweep(entrants: number, limit: number): void {
  if (entrants > limit) throw new InputError(`the sweep makes ${entrants} entrants, and the limit is ${limit}`);
}

/** Returns the values of `1..6` or `0..1:0.25`, or undefined for any other text. */
function sweptValues(name: string, value: string, limit: number): string[] | undefined {
  const [, first, last, step] = SWEEP.exec(value) ?? [];
  if (first === undefined && last === undefined) return undefined;
  if (![first, last].every((end) => (step ? Number.isFinite(Number(end)) : /^-?\d+$/.test(end)))) {
    throw new InputError(
      `the sweep ${name}=${value} needs a whole number at each end, such as 1..6, or a step, such as 0..1:0.25`,
    );
  }
  const stride = Number(step ?? 1);
  if (!(stride > 0)) throw new InputError(`the sweep ${name}=${value} needs a step above 0`);
  // The small addition keeps a rounding error from dropping the last value.
  const count = Math.floor((Number(last) - Number(first)) / stride + 1e-9) + 1;
  if (count < 1) throw new InputError(`the sweep ${name}=${value} is empty: put the smaller end first`);
  refuseLargeSweep(count, limit);
  const decimals = Math.max(...[first, step ?? ""].map((text) => text.split(".")[1]?.length ?? 0));
  return Array.from({ length: count }, (_, i) =>
    String(Number((Number(first) + i * stride).toFixed(Math.min(decimals, 20)))),
  );
}

/** Returns every combination of values for those options that are sweeps, and refuses more than `limit` of them. */
export function sweep(options: Record<string, string>, limit: number): Record<string, string>[] {
  let choices: Record<string, string>[] = [{}];
  for (const [name, value] of Object.entries(options)) {
    const values = sweptValues(name, value, limit);
    if (!values) continue;
    refuseLargeSweep(values.length * choices.length, limit);
    choices = choices.flatMap((choice) => values.map((each) => ({ ...choice, [name]: each })));
  }
  return choices;
}
