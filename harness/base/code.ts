import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join, posix, sep } from "node:path";
import { pathToFileURL } from "node:url";
import { threadId } from "node:worker_threads";
import { type Assets, contentHash, readAsset } from "./assets.ts";

/** A module, bundled into one asset. */
export interface Code {
  asset: string;
  /** The folder of the original, where it finds its data files. */
  home: string;
  /** Data files that it names, relative to `home`. */
  data: string[];
  /** The working folder from which it was entered, where it finds the files that it names by a relative path. That of a git revision lies in its tree. */
  cwd?: { fromHome: string; original: string; isInTree?: boolean };
  /** Assets that stand in for those files when the code runs away from home. */
  carried?: Record<string, string>;
}

export const NO_FILES = ".empty";

export const MODULE_FILE = /\.[cm]?[jt]s$/i;

/** The same code with its data files taken along, for another machine or a later day. */
export function carry(code: Code, assets: Assets): Code {
  if (code.carried) return code;
  const carried = code.data.map((path) => [path, assets.add(readFileSync(join(code.home, path)), "data")]);
  // An empty file keeps the place of the working folder, which may lie above all the others.
  if (code.cwd) carried.push([posix.join(code.cwd.fromHome, NO_FILES), assets.add("", "data")]);
  return { ...code, carried: Object.fromEntries(carried) };
}

/** The folder within `root` from which none of these paths climbs out of `root`. */
export function homeFor(paths: string[], root: string): string {
  const climb = Math.max(0, ...paths.map((path) => path.split("/").filter((part) => part === "..").length));
  return join(root, "in/".repeat(climb));
}

/** The folder that holds such a home and all the files around it. */
export const rootOf = (home: string) => home.replace(/(\/in)*\/?$/, "");

/**
 * Lays carried files out as they were around the original, and returns the folder that stands for its home. The same
 * files share a folder, unless they have another `owner`.
 */
export function unpack(carried: Record<string, string>, assets: string, owner = ""): string {
  const home = homeFor(Object.keys(carried), join(assets, `home-${contentHash(JSON.stringify(carried), owner)}`));
  mkdirSync(home, { recursive: true });
  for (const [path, asset] of Object.entries(carried)) {
    const target = join(home, path);
    if (existsSync(target)) continue;
    const draft = `${target}.${process.pid}.${threadId}`;
    mkdirSync(dirname(target), { recursive: true });
    writeFileSync(draft, readAsset(assets, asset), { mode: 0o755 });
    renameSync(draft, target);
  }
  return home;
}

let instances = 0;

/** Each call gives the address of a new instance, so that two entrants from one file share no variables. */
export function codeUrl({ asset, home, data, cwd, carried }: Code, assets: string): string {
  const url = pathToFileURL(join(assets, asset));
  const copy = carried && (data.length > 0 || cwd) ? unpack(carried, assets) : undefined;
  url.searchParams.set("home", pathToFileURL((copy ?? home) + sep).href);
  if (cwd && (copy || cwd.isInTree)) {
    url.searchParams.set("cwd", join(copy ?? home, cwd.fromHome));
    url.searchParams.set("original", cwd.original);
    // Frozen code has no home. Code that only travels to a worker may also read what lies there.
    if (home === "/" || cwd.isInTree) url.searchParams.set("frozen", "yes");
  }
  url.searchParams.set("instance", String(++instances));
  return url.href;
}

export async function importDefault(url: string): Promise<unknown> {
  process.setSourceMapsEnabled(true);
  const exported = ((await import(url)) as { default?: { default?: unknown } }).default;
  // CommonJS compiled from `export default` nests it once more.
  return exported?.default ?? exported;
}
