import type { ZodType } from "zod";
import { InputError } from "../../games/input-error.ts";
import { readText } from "../base/text-file.ts";

export function damaged(path: string, why: string): InputError {
  return new InputError(`${path} is damaged: ${why}`);
}

/** Reads one of our JSON files. The schema brings any `format_version` up to `newest` into today's form. */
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
