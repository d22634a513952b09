// Tells whether two versions of a bot differ only in comments, layout and local names.

import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { transform } from "esbuild";
import { contentHash, readAsset } from "../../base/assets.ts";
import { readBytes } from "../../base/read-file.ts";
import { optionsOf } from "../../core/contestant.ts";
import type { Entrant } from "../../core/plan.ts";
import type { RulesSession } from "../../session/session.ts";

/**
 * esbuild makes its short names from the letters that are commonest in the source, so a rename could change them all.
 * This text, which it drops as unused, has far more of some letters than of others, and so settles their order.
 */
const BALLAST = [..."abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_$0123456789"]
  .map((letter, place) => letter.repeat(1000 * (64 - place)))
  .join("");

export async function withoutNames(source: string): Promise<string> {
  const options = { minify: true, legalComments: "none", format: "esm" } as const;
  return (await transform(`${source}\n;void "${BALLAST}";`, options)).code;
}

/** What is left of a bot without its comments, layout and local names, or undefined where that cannot be known. */
async function essenceOf({ source, hash }: Entrant, { assets }: RulesSession): Promise<string | undefined> {
  if (source.kind === "built-in") return hash;
  if (source.kind !== "module") return undefined;
  const { asset, home, data, carried } = source.code;
  const code = await withoutNames(readAsset(assets.folder, asset).toString());
  const contents = data.map((path) =>
    carried ? readAsset(assets.folder, carried[path]) : readBytes(join(home, path)),
  );
  return contentHash(code, ...contents);
}

export async function haveSameCode(now: Entrant, old: Entrant, session: RulesSession): Promise<boolean> {
  const essence = await essenceOf(now, session);
  return (
    essence !== undefined &&
    essence === (await essenceOf(old, session)) &&
    isDeepStrictEqual(optionsOf(now), optionsOf(old))
  );
}
