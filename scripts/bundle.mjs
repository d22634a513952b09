// Packs the command and each kind of thread and process into one CommonJS file, since Node takes longer to find and link
// a hundred modules than a small run takes. A part that the source imports lazily still runs only when it is needed.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { build } from "esbuild";

const ENTRIES = {
  cli: "harness/cli/main.js",
  worker: "harness/execution/worker.js",
  "timing-worker": "harness/commands/bench/timing-worker.js",
  "isolated-module": "harness/players/isolated-module.js",
  "queue-server": "harness/execution/queue/server-process.js",
};

/** These find files of their own at run time. */
const EXTERNAL = ["piscina", "esbuild", "bullmq", "ioredis"];

/** The licences of bundled packages ask for their notices to go with them. */
function notices({ inputs }) {
  const folders = new Set(
    Object.keys(inputs).flatMap((path) => /^.*node_modules\/(@[^/]+\/)?[^/]+/.exec(path)?.[0] ?? []),
  );
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
    const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
    return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), "utf8") : ""}`;
  });
}

/** Large packages are files of their own, so that a command which has no use for them does not even read them. */
const APART = ["zod", "vega", "vega-lite", "csv-parse/sync", "hyparquet-writer"];
const fileOf = (name) => name.replace("/", "-");

/** string-width takes 15 ms to load, and nearly all that is ever measured is Latin-1. */
const QUICK_WIDTH = `export default (text, options) =>
  /^[ -~\\xa0-\\xac\\xae-\\xff]*$/.test(text) ? text.length : require("string-width").default(text, options);`;

const packages = {
  name: "packages",
  setup(esbuild) {
    esbuild.onResolve({ filter: /^[^./\\]/ }, ({ path, kind, namespace }) => {
      if (APART.includes(path) && kind !== "entry-point") return { path: `./${fileOf(path)}.cjs`, external: true };
      if (path === "string-width" && namespace === "file") return { path, namespace: "quick" };
      // Its main file is UMD, whose parts a bundler cannot find.
      if (path === "jsonc-parser") return { path: resolve("node_modules/jsonc-parser/lib/esm/main.js") };
      // Its build for Node waits for the package canvas, which SVG does not need.
      return path === "vega-canvas"
        ? { path: resolve("node_modules/vega-canvas/build/vega-canvas.browser.js") }
        : undefined;
    });
    esbuild.onLoad({ filter: /./, namespace: "quick" }, () => ({ contents: QUICK_WIDTH, resolveDir: "." }));
  },
};

/**
 * esbuild escapes all but ASCII, except in comments and regular expressions. One such character would make Node hold the
 * whole file at two bytes a character, which takes a fifth longer to load.
 */
function escapeAllButAscii(path) {
  const escaped = (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  writeFileSync(path, readFileSync(path, "utf8").replace(/[\u0080-\uffff]/g, escaped));
}

export async function bundle() {
  const { metafile } = await build({
    entryPoints: [
      ...Object.entries(ENTRIES).map(([out, path]) => ({ in: resolve("dist", path), out })),
      ...APART.map((name) => ({ in: name, out: fileOf(name) })),
    ],
    outdir: "dist/bundles",
    outExtension: { ".js": ".cjs" },
    bundle: true,
    format: "cjs",
    platform: "node",
    target: "node20",
    external: EXTERNAL,
    plugins: [packages],
    minifySyntax: true,
    metafile: true,
    logLevel: "error",
    define: { "import.meta.url": "bundleUrl" },
    banner: { js: '"use strict"; const bundleUrl = require("node:url").pathToFileURL(__filename).href;' },
  });
  for (const name of Object.keys(ENTRIES)) escapeAllButAscii(`dist/bundles/${name}.cjs`);
  writeFileSync("dist/bundles/NOTICES.txt", notices(metafile).join("\n\n"));
  // The compiled entry point becomes a stub, so that `npm start` also runs the bundle.
  const stub =
    'import { createRequire } from "node:module";\n\ncreateRequire(import.meta.url)("../../bundles/cli.cjs");\n';
  writeFileSync(join("dist", ENTRIES.cli), `#!/usr/bin/env node\n${stub}`);
}
