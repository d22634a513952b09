import { readFileSync, realpathSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { dirname, relative, resolve } from "node:path";
import { type BuildFailure, build, type Plugin } from "esbuild";
import { type Assets, contentHash } from "../../base/assets.ts";
import type { Code } from "../../base/code.ts";
import { readBytes } from "../../base/read-file.ts";
import { shipped } from "../../base/shipped.ts";
import { CannotStart } from "../../players/cannot-start.ts";
import { OncePerCommand } from "../once-per-command.ts";
import { keptFiles } from "./kept-files.ts";
import { locations, quotedTexts } from "./locations.ts";
import { OUR_MODULES, OURS, packages } from "./packages.ts";
import { packageFolderOf, portablePath } from "./paths.ts";
import { wasm } from "./wasm.ts";

const MAX_DATA_BYTES = 64 * 2 ** 20;
function isDataFile(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_DATA_BYTES && !/^\/(dev|proc|sys|etc)\//.test(path);
  } catch {
    return false;
  }
}

function compilerMessage({ errors, message }: BuildFailure, home: string): string {
  if (!errors?.length) return message;
  const lines = errors.slice(0, 3).map(({ location, text }) => {
    if (!location) return text;
    return `${relative(".", resolve(home, location.file))}:${location.line}:${location.column + 1}: ${text}`;
  });
  return lines.join("\n");
}

export interface Bundled {
  code: Code;
  /** It covers the user's own files, so an upgrade leaves it alone. */
  hash: string;
  /** Those files by their paths from its home, the entry first. */
  sources: string[];
  /** The files that it took from installed packages. */
  packageFiles: string[];
}

const bundles = new OncePerCommand<Promise<Bundled>>();

/** Bundles a module with all that it imports. A command keeps the code that it began with, whatever is edited meanwhile. */
export async function bundle(path: string, assets: Assets, { alone = false, cwd = "." } = {}): Promise<Bundled> {
  const key = `${alone} ${resolve(cwd)} ${resolve(path)}`;
  const bundling = bundles.get(assets, key, () => bundleAfresh(path, assets, alone, realpathSync(cwd)));
  return structuredClone(await bundling);
}

/** A submission may import Node's modules and turneu's, since any other file may be someone else's. */
function importsNothing(entry: string): Plugin {
  return {
    name: "imports-nothing",
    setup(esbuild) {
      esbuild.onResolve({ filter: /./ }, ({ path, importer }) => {
        if (importer !== entry || isBuiltin(path) || Object.hasOwn(OUR_MODULES, path)) return undefined;
        return { errors: [{ text: `a submission is one file, and cannot import "${path}"` }] };
      });
      // An import with a computed name takes in every file that could match, without asking for each.
      esbuild.onLoad({ filter: /./, namespace: "file" }, ({ path }) =>
        path === entry || path.startsWith(OURS)
          ? undefined
          : { errors: [{ text: "a submission is one file, and cannot import others" }] },
      );
    },
  };
}

async function bundleAfresh(path: string, assets: Assets, alone: boolean, cwd: string): Promise<Bundled> {
  readBytes(path);
  const entry = realpathSync(path);
  const home = dirname(entry);
  const sources = new Map<string, string>();
  const named = new Set<string>();
  const loadable = new Set<string>();
  let readsFiles = false;
  const { outputFiles } = await build({
    entryPoints: [entry],
    absWorkingDir: home,
    outfile: "bundle.mjs",
    bundle: true,
    write: false,
    format: "esm",
    platform: "node",
    target: "node20",
    sourcemap: "inline",
    sourcesContent: false,
    banner: { js: readFileSync(shipped("harness/session/bundle/prelude.txt"), "utf8") },
    logLevel: "silent",
    plugins: [
      ...(alone ? [importsNothing(entry)] : []),
      keptFiles(() => (readsFiles = true)),
      packages,
      wasm(sources),
      locations(home, sources, named, loadable),
    ],
  }).catch((failure: BuildFailure) => {
    throw new CannotStart(relative(".", path), "does not compile", compilerMessage(failure, home));
  });
  if (readsFiles) {
    const texts = [...sources].filter(([file]) => !packageFolderOf(file)).flatMap(([, text]) => quotedTexts(text));
    for (const text of texts) named.add(resolve(cwd, text));
  }
  const data = [...new Set([...named, ...loadable])]
    .filter((file) => (loadable.has(file) || !sources.has(file)) && isDataFile(file))
    .map((file) => portablePath(home, file));
  const hash = contentHash(...[...sources.keys()].sort().map((file) => `${sources.get(file)}\0`));
  const own = [...new Set([entry, ...sources.keys()])].filter(
    (file) => file === entry || !(packageFolderOf(file) || file.startsWith(OURS)),
  );
  const code: Code = { asset: assets.add(outputFiles[0].contents, "mjs"), home, data: data.sort() };
  if (readsFiles) code.cwd = { fromHome: portablePath(home, cwd), original: cwd };
  const packageFiles = [...sources.keys()].filter((file) => packageFolderOf(file) && !file.startsWith(OURS));
  return { code, hash, sources: own.map((file) => portablePath(home, file)), packageFiles };
}
