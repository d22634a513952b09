import { statSync } from "node:fs";
import { join } from "node:path";
import type { ZodType } from "zod";
import { InputError } from "../../games/input-error.ts";
import { readText } from "../base/text-file.ts";
import { STREAMS } from "./manifest.ts";
import type { Progress } from "./progress.ts";

export function damaged(path: string, why: string): InputError {
  return new InputError(`${path} is damaged: ${why}`);
}

/** One of our JSON files, whose `format_version` may be up to `newest`. */
export function readStored<T>(path: string, schema: ZodType<T>, newest: number): T {
  const text = readText(path);
  let json: { format_version?: unknown } | null;
  try {
    json = JSON.parse(text);
  } catch {
    throw damaged(path, "it is not valid JSON");
  }
  const version = json?.format_version;
  if (typeof version === "number" && version > newest) {
    throw new InputError(
      `${path} has format version ${version}, newer than the ${newest} that this turneu reads; upgrade turneu`,
    );
  }
  const { data, error } = schema.safeParse(json);
  if (error) throw damaged(path, `${error.issues[0].path.join(".") || "its contents"}: ${error.issues[0].message}`);
  return data;
}

/** The files must hold all that a checkpoint counts, and those of a finished run no more. */
export function checkSizes(folder: string, { sizes }: Progress, isFinished: boolean): void {
  for (const name of STREAMS) {
    const size = statSync(join(folder, name), { throwIfNoEntry: false })?.size;
    if (size === undefined) throw new InputError(`${join(folder, name)} is missing`);
    if (size < sizes[name] || (size > sizes[name] && isFinished))
      throw damaged(join(folder, name), `it has ${size} bytes, and the run wrote ${sizes[name]}`);
  }
}
