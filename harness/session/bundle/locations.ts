import { readdirSync } from "node:fs";
import { dirname, extname, join } from "node:path";
import { build, type Loader, type Plugin, transform } from "esbuild";
import { readBytes } from "../../base/read-file.ts";
import { decodeText, isUtf16 } from "../../base/text-file.ts";
import { OURS } from "./packages.ts";
import { portablePath } from "./paths.ts";

const PLAIN_STRING = String.raw`\s*(?:"[^"\n]*"|'[^'\n]*'|\x60[^$\x60]*\x60)\s*[,)]`;
/** This matches an argument such as "./" + name + ".js", for which esbuild bundles all the files that fit. */
const PATTERN = String.raw`\s*["'\x60]\.\.?/[^)]*\.(?:[cm]?[jt]s|json)["'\x60]\s*\)`;
const COMPUTED = String.raw`\((?!${PLAIN_STRING}|${PATTERN})`;
/** This matches the word `import` or `require` where a name follows that esbuild cannot know. */
const CANDIDATE = new RegExp(
  String.raw`(?<![\w$])(?:import(?=\s*${COMPUTED})|require(?=\s*${COMPUTED}|\.resolve\b))`,
  "g",
);
const OWN_REQUIRE = /\b(const|let|var|function)\s+require\b|[(,]\s*require\s*[,)]/;

/**
 * Returns the offsets of the candidates that are real calls, and not the same letters in a string or a method's name. Each
 * candidate is given a name of its own, and esbuild is asked to replace those names, which it does only in code.
 */
async function realCallsIn(source: string, loader: Loader): Promise<number[]> {
  const offsets = [...source.matchAll(CANDIDATE)].map(({ index }) => index);
  if (offsets.length === 0) return [];
  const named = source.replace(CANDIDATE, (_word, offset: number) => `__turneu_at_${offset}`);
  const define = Object.fromEntries(offsets.map((offset) => [`__turneu_at_${offset}`, `__turneu_call_${offset}_`]));
  const { code } = await transform(named, { loader, define }).catch(() => ({ code: "" }));
  return offsets.filter((offset) => code.includes(`__turneu_call_${offset}_`));
}

/** Makes a file look for modules from where it lay, wherever their names are known only as it runs. */
async function redirected(source: string, loader: Loader): Promise<string> {
  const calls = await realCallsIn(source, loader);
  const hasOwnRequire = OWN_REQUIRE.test(source);
  return source.replace(CANDIDATE, (word, offset: number) => {
    if (!calls.includes(offset)) return word;
    if (word === "import") return "__turneu_file.load";
    return hasOwnRequire ? word : "__turneu_file.require";
  });
}

/** Any of these may be the name of a file. */
export const quotedTexts = (source: string) =>
  [...source.matchAll(/(["'`])([^"'`\n\0]{1,200})\1/g)].map(([, , text]) => text);

const MAX_BESIDE = 200;

/** Any of these may be what a computed name stands for, so they travel with the bundle as its data does. */
function codeBeside(folder: string, depth = 2): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !/^(\.|node_modules$)/.test(name))
    .sort((a, b) => Number(a.isDirectory()) - Number(b.isDirectory()))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (!entry.isDirectory()) return /\.[cm]?js$|^package\.json$/.test(entry.name) ? [path] : [];
      try {
        return depth > 0 ? codeBeside(path, depth - 1) : [];
      } catch {
        return [];
      }
    })
    .slice(0, MAX_BESIDE);
}

/** A build of the one file, since only a build reads the tsconfig.json that belongs to it. */
async function located(path: string, contents: string, loader: Loader, place: string): Promise<string> {
  const given: Plugin = {
    name: "given",
    setup: (esbuild) => esbuild.onLoad({ filter: /./ }, () => ({ contents, loader })),
  };
  const { outputFiles } = await build({
    entryPoints: [path],
    outfile: `${path}.js`,
    write: false,
    sourcemap: "inline",
    sourcesContent: false,
    logLevel: "silent",
    banner: { js: `const __turneu_file = __turneu_locate(${JSON.stringify(place)});` },
    define: {
      "import.meta": "__turneu_file.meta",
      __dirname: "__turneu_file.meta.dirname",
      __filename: "__turneu_file.meta.filename",
    },
    plugins: [given],
  });
  return outputFiles[0].text;
}

/** Keeps each file's idea of where it lies, and notes the files beside it that it names or may load. */
export function locations(
  home: string,
  sources: Map<string, string>,
  data: Set<string>,
  loadable: Set<string>,
): Plugin {
  return {
    name: "locations",
    setup(esbuild) {
      esbuild.onLoad({ filter: /\.([cm]?[jt]s|json)$/i }, async ({ path }) => {
        const bytes = readBytes(path);
        const contents = isUtf16(bytes) ? decodeText(bytes, path) : bytes.toString();
        const loader = (/json|ts$/i.exec(extname(path))?.[0].toLowerCase() ?? "js") as Loader;
        if (path.startsWith(OURS)) return { contents, loader };
        sources.set(path, contents);
        const source = loader === "json" ? "" : await redirected(contents, loader);
        if (!/import\.meta|__dirname|__filename|__turneu_file/.test(source)) return { contents, loader };

        for (const name of quotedTexts(contents)) data.add(join(dirname(path), name));
        if (source !== contents) for (const file of codeBeside(dirname(path))) loadable.add(file);
        const place = portablePath(home, path).split("/").map(encodeURIComponent).join("/");
        return located(path, source, loader, place).then(
          (code) => ({ contents: code, loader: "js" as const }),
          // The outer build says what is wrong with it.
          () => ({ contents, loader }),
        );
      });
    },
  };
}
