import { readFileSync } from "node:fs";
import { shipped } from "../../base/shipped.ts";

/** The names by which a module reaches files, the environment, the date or other modules. */
const REACHES_OUT = /\b(import|require|process|global|globalThis|fetch|Date|eval|Function|__require|__turneu_\w+)\b/;

/**
 * Tells whether a bundle's behaviour follows from its text alone. It errs towards no: any of those names counts, even
 * inside a string.
 */
export function isSelfContained(bundle: string): boolean {
  const prelude = readFileSync(shipped("harness/session/bundle/prelude.txt"), "utf8");
  return !REACHES_OUT.test(bundle.replace(prelude, "").replace(/^\/\/.*$/gm, ""));
}
