import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire, isBuiltin } from "node:module";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import type { Plugin } from "esbuild";
import { shipped } from "../../base/shipped.ts";
import { isPath, packageFolderOf } from "./paths.ts";

export const OURS = shipped("/");

/** A bot works from any folder, so these resolve whether or not turneu is installed beside it. */
export const OUR_MODULES: Record<string, string> = {
  turneu: "harness/index.js",
  "turneu/tickets": "games/tickets/index.js",
  "turneu/statistics": "harness/statistics/index.js",
};

function manifestOf(folder: string): { optionalDependencies?: object; os?: unknown; cpu?: unknown } {
  try {
    return JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  } catch {
    return {};
  }
}

/** Whether it holds compiled code, itself or in an optional package that is made for this kind of machine. */
function isNativePackage(folder: string): boolean {
  if (readdirSync(folder, { recursive: true }).some((name) => String(name).endsWith(".node"))) return true;
  const { resolve } = createRequire(join(folder, "package.json"));
  return Object.keys(manifestOf(folder).optionalDependencies ?? {}).some((name) =>
    resolve
      .paths(name)
      ?.map((modules) => manifestOf(join(modules, name)))
      .some(({ os, cpu }) => os ?? cpu),
  );
}

/** Native packages stay where they are; all others go into the bundle. */
export const packages: Plugin = {
  name: "packages",
  setup(esbuild) {
    const known = new Map<string, boolean>();
    function isNative(file: string): boolean {
      const folder = packageFolderOf(file);
      if (folder && !known.has(folder)) known.set(folder, statSync(folder).isDirectory() && isNativePackage(folder));
      return file.endsWith(".node") || (folder !== undefined && known.get(folder) === true);
    }

    esbuild.onResolve({ filter: /./ }, async ({ path, kind, resolveDir, importer, pluginData }) => {
      // The library loads the harness only when it is called, and then from where that lies.
      if (kind === "dynamic-import" && importer === join(OURS, OUR_MODULES.turneu)) {
        return { path: new URL(path, pathToFileURL(importer)).href, external: true };
      }
      if (pluginData || isBuiltin(path) || (isPath(path) && !path.endsWith(".node"))) return undefined;
      if (Object.hasOwn(OUR_MODULES, path)) return { path: join(OURS, OUR_MODULES[path]) };
      const found = await esbuild.resolve(path, { kind, resolveDir, pluginData: "again" });
      if (found.errors.length > 0 || found.external || !isNative(found.path)) return undefined;
      // An import takes a URL, in which # and % have meanings.
      return { path: kind.startsWith("require") ? found.path : pathToFileURL(found.path).href, external: true };
    });
  },
};
