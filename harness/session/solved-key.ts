import { readFileSync } from "node:fs";
import { readAsset } from "../base/assets.ts";
import { shipped } from "../base/shipped.ts";
import { isSelfContained } from "./bundle/self-contained.ts";
import type { Session } from "./session.ts";

/**
 * The key under which a solved game is cached: turneu's own code, the game's code and its options. A game has none if
 * its rules could change while all of those stay the same.
 */
export function solvedKey({ gamePlan, assets }: Session): unknown[] | undefined {
  const { name, file, isObject, options, files } = gamePlan;
  if (isObject) return undefined;
  if (file && !isSelfContained(readAsset(assets.folder, file.code.asset).toString())) return undefined;
  return ["solved", readFileSync(shipped(".sources"), "utf8"), name, file?.code.asset, options, files];
}
