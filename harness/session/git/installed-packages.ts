// Lends a revision the packages that are installed in the working tree, if it asks for the same ones.

import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";

const LOCKFILES = ["package-lock.json", "npm-shrinkwrap.json", "pnpm-lock.yaml", "yarn.lock", "bun.lock", "bun.lockb"];

/** What a folder asks to have installed. Without a lockfile, its package.json says so. */
function wishesOf(folder: string): string {
  const lockfiles = LOCKFILES.map((name) => join(folder, name)).filter(existsSync);
  if (lockfiles.length > 0)
    return lockfiles.map((path) => readFileSync(path, "latin1").replaceAll("\r\n", "\n")).join();
  try {
    const { dependencies, devDependencies } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    return JSON.stringify({ ...dependencies, ...devDependencies });
  } catch {
    return "{}";
  }
}

/**
 * Each package gets a link of its own, so that a build which installs removes only links, and never the user's
 * packages. A package of the repository's own workspace leads to the revision's copy of it.
 */
function linkEach(installed: string, copy: string, root: string, tree: string): void {
  mkdirSync(copy, { recursive: true });
  for (const name of readdirSync(installed)) {
    const path = join(installed, name);
    if (name.startsWith("@") || name === ".bin") linkEach(path, join(copy, name), root, tree);
    if (/^[@.]/.test(name) || !existsSync(path)) continue;
    const real = realpathSync(path);
    const isOwn = real.startsWith(root + sep) && !relative(root, real).split(sep).includes("node_modules");
    symlinkSync(isOwn ? join(tree, relative(root, real)) : real, join(copy, name));
  }
}

/** `folder` is a path from the root. Returns false if the revision asks for other packages there, or in a folder above. */
export function lendPackages(root: string, tree: string, folder: string): boolean {
  if (folder !== "." && !lendPackages(root, tree, dirname(folder))) return false;
  if (wishesOf(join(root, folder)) !== wishesOf(join(tree, folder))) return false;
  const installed = join(root, folder, "node_modules");
  const copy = join(tree, folder, "node_modules");
  if (existsSync(installed) && !existsSync(copy)) linkEach(installed, copy, root, tree);
  return true;
}
