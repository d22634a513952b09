import { existsSync, readFileSync, realpathSync, statSync } from "node:fs";
import { isBuiltin } from "node:module";
import { basename, dirname, extname, join, relative, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { type BuildFailure, build, type Loader, type Plugin, transform } from "esbuild";
import { InputError } from "../../games/input-error.ts";
import { type Assets, contentHash } from "../base/assets.ts";
import type { Code } from "../base/code.ts";
import { shipped } from "../base/shipped.ts";
import { decodeText, readBytes, utf16Kind } from "../base/text-file.ts";

const MAX_DATA_BYTES = 64 * 2 ** 20;
const OURS = shipped("/");
/** A bot works from any folder, so these resolve whether or not turneu is installed beside it. */
const OUR_MODULES: Record<string, string> = {
  turneu: "harness/index.js",
  "turneu/tickets": "games/tickets/index.js",
  "turneu/statistics": "harness/statistics/index.js",
};

/** The bundle learns its home from its own address, so that its text is the same wherever the sources lie. */
const PRELUDE = `
import { createRequire as __turneu_require } from "node:module";
import { fileURLToPath as __turneu_path } from "node:url";
const __turneu_home = new URL(import.meta.url).searchParams.get("home");
const require = __turneu_require(__turneu_home);
function __turneu_locate(path) {
  const url = new URL(path, __turneu_home).href;
  const dirname = __turneu_path(new URL(".", url)).slice(0, -1);
  return { url, dirname, filename: __turneu_path(url), resolve: (name) => new URL(name, url).href };
}`.trim();

function isNative(file: string): boolean {
  const root = /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(file)?.[0];
  if (!root || !existsSync(join(root, "package.json"))) return file.endsWith(".node");
  const manifest = readFileSync(join(root, "package.json"), "utf8");
  const traces = ["binding.gyp", "prebuilds", "build/Release"];
  return (
    /\.node"|"(napi|binary|optionalDependencies)"/.test(manifest) || traces.some((name) => existsSync(join(root, name)))
  );
}

const packages: Plugin = {
  name: "packages",
  setup(esbuild) {
    // The library loads the harness only when it is called, and then from where that lies.
    esbuild.onResolve({ filter: /^\.\// }, ({ path, kind, importer }) =>
      kind === "dynamic-import" && importer === join(OURS, OUR_MODULES.turneu)
        ? { path: new URL(path, pathToFileURL(importer)).href, external: true }
        : undefined,
    );
    esbuild.onResolve({ filter: /^[^./]|\.node$/ }, async ({ path, kind, resolveDir, pluginData }) => {
      if (pluginData || isBuiltin(path)) return undefined;
      if (Object.hasOwn(OUR_MODULES, path)) return { path: join(OURS, OUR_MODULES[path]) };
      const found = await esbuild.resolve(path, { kind, resolveDir, pluginData: "again" });
      return found.errors.length === 0 && isNative(found.path) ? { path: found.path, external: true } : undefined;
    });
  },
};

/** Keeps each file's idea of where it lies, and notes the files beside it that it names. */
function locations(home: string, sources: Map<string, string>, data: Set<string>): Plugin {
  return {
    name: "locations",
    setup(esbuild) {
      esbuild.onLoad({ filter: /\.([cm]?[jt]s|json)$/i }, async ({ path }) => {
        const bytes = readBytes(path);
        const contents = utf16Kind(bytes) ? decodeText(bytes, path) : bytes.toString();
        const loader = (/json|ts$/i.exec(extname(path))?.[0].toLowerCase() ?? "js") as Loader;
        if (!path.startsWith(OURS)) sources.set(path, contents);
        if (loader === "json" || !/import\.meta|__dirname|__filename/.test(contents)) return { contents, loader };
        for (const [, , name] of contents.matchAll(/(["'`])([^"'`\n\0]{1,200})\1/g))
          data.add(join(dirname(path), name));
        const place = relative(home, path).split("/").map(encodeURIComponent).join("/");
        const { code } = await transform(contents, {
          loader,
          sourcefile: basename(path),
          sourcemap: "inline",
          banner: `const __turneu_file = __turneu_locate(${JSON.stringify(place)});`,
          define: {
            "import.meta": "__turneu_file",
            __dirname: "__turneu_file.dirname",
            __filename: "__turneu_file.filename",
          },
        });
        return { contents: code, loader: "js" };
      });
    },
  };
}

function isDataFile(path: string): boolean {
  try {
    const stats = statSync(path);
    return stats.isFile() && stats.size <= MAX_DATA_BYTES;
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

/** Bundles a module with all that it imports. The hash covers the user's own files, so an upgrade leaves it alone. */
export async function bundle(path: string, assets: Assets): Promise<{ code: Code; hash: string }> {
  readBytes(path);
  const entry = realpathSync(path);
  const home = dirname(entry);
  const sources = new Map<string, string>();
  const named = new Set<string>();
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
    banner: { js: PRELUDE },
    logLevel: "silent",
    plugins: [packages, locations(home, sources, named)],
  }).catch((failure: BuildFailure) => {
    throw new InputError(`${relative(".", path)} does not compile: ${compilerMessage(failure, home)}`);
  });
  const data = [...named].filter((file) => !sources.has(file) && isDataFile(file)).map((file) => relative(home, file));
  const hash = contentHash(...[...sources.keys()].sort().map((file) => `${sources.get(file)}\0`));
  return { code: { asset: assets.add(outputFiles[0].contents, "mjs"), home, data: data.sort() }, hash };
}
