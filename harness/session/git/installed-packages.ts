// Lends a revision the packages that are installed in the working tree, if it asks for the same ones.

import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { isDeepStrictEqual } from "node:util";

const LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];

/** The texts of a folder's lockfiles. Git may have changed their line endings, so those are made alike. */
function lockfilesIn(folder: string): string[] {
  const paths = LOCKFILES.map((name) => join(folder, name)).filter(existsSync);
  return paths.map((path) => readFileSync(path, "latin1").replaceAll("\r\n", "\n"));
}

/** A folder without a readable package.json depends on nothing. */
function dependenciesOf(folder: string): Record<string, string> {
  try {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return { ...dependencies, ...devDependencies };
  } catch {
    return {};
  }
}

/** Many projects do not commit their lockfile, so a revision without one is judged by its package.json. */
function asksForSamePackages(revisionFolder: string, workingFolder: string): boolean {
  const lockfiles = lockfilesIn(revisionFolder);
  if (lockfiles.length > 0) return isDeepStrictEqual(lockfiles, lockfilesIn(workingFolder));
  return isDeepStrictEqual(dependenciesOf(revisionFolder), dependenciesOf(workingFolder));
}

/**
 * Each package gets a link of its own, so that a build which installs removes only links, and never the user's
 * packages. A package of the repository's own workspace leads to the revision's copy of it.
 */
function linkEach(installed: string, copy: string, root: string, tree: string): void {
  mkdirSync(copy, { recursive: true });
  for (const name of readdirSync(installed)) {
    const path = join(installed, name);
    if (name.startsWith("@") || name === ".bin") {
      linkEach(path, join(copy, name), root, tree);
      continue;
    }
    // Hidden entries belong to the package manager, and a link may lead nowhere.
    if (name.startsWith(".") || !existsSync(path)) continue;
    const real = realpathSync(path);
    const isOwn = real.startsWith(root + sep) && !relative(root, real).split(sep).includes("node_modules");
    symlinkSync(isOwn ? join(tree, relative(root, real)) : real, join(copy, name));
  }
}

/** `folder` is a path from the root. Returns false if the revision asks for other packages there, or in a folder above. */
export function lendPackages(root: string, tree: string, folder: string): boolean {
  if (folder !== "." && !lendPackages(root, tree, dirname(folder))) return false;
  if (!asksForSamePackages(join(tree, folder), join(root, folder))) return false;
  const installed = join(root, folder, "node_modules");
  const copy = join(tree, folder, "node_modules");
  if (existsSync(installed) && !existsSync(copy)) linkEach(installed, copy, root, tree);
  return true;
}
