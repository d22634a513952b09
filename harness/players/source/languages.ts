// The languages whose source files are entrants. To add one, add a row.

import { extname } from "node:path";
import { shellWord } from "../../base/shell.ts";
import { javaNames } from "./java.ts";

/** A build leaves what it makes in this folder, beside the source. */
export const OUTPUT = ".built";

export interface Language {
  extensions: string[];
  /** The compiler, and the variable that names another. A second variable adds flags. */
  tool: string;
  variable: string;
  flagsVariable?: string;
  /** Debian's package of that tool. */
  package: string;
  /** The name under which a source is built, where its own may not do. */
  fileName?(text: string): string;
  /** Whether the tool refuses this source unless it is UTF-8, even where only a comment is not. */
  needsUtf8?(text: string): boolean;
  /** The flags for another dialect, which are tried on a source that does not compile. */
  otherDialect?: string[];
  /** The tool's arguments. */
  build(file: string, extraFlags: string[]): string[];
  /** The command that starts it, once the source and its output lie in `{built}`. */
  start(built: { tool: string; file: string; text: string }): string;
  /** The files that a source may include, relative to it. Those that do not exist are left alone. */
  includes(text: string): string[];
  /** Any sound installation builds this. */
  probe: string;
}

const BINARY = `${OUTPUT}/bot`;
const startBinary = () => `{built}/${BINARY}`;

/** The first group of each match. */
const found = (text: string, pattern: RegExp) => [...text.matchAll(pattern)].map(([, name]) => name);

const cIncludes = (text: string) => found(text, /^\s*#\s*include\s*"([^"\n]+)"/gm);

export function pythonImports(text: string): string[] {
  const imports = /^[ \t]*(?:from\s+([\w.]+)\s+)?import\s+\(?([\w., *]+)/gm;
  return [...text.matchAll(imports)]
    .flatMap(([, from, list]) => {
      const names = list.split(/[ ,]+/);
      return from === undefined ? names : [from, ...names.map((name) => `${from}.${name}`)];
    })
    .map((name) => name.replace(/^\.+/, "").replaceAll(".", "/"))
    .flatMap((name) => [`${name}.py`, `${name}/__init__.py`]);
}

const CHECK_SYNTAX = "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

export const LANGUAGES: Language[] = [
  {
    extensions: [".py"],
    tool: "python3",
    variable: "PYTHON",
    package: "python3",
    needsUtf8: (text) => !/^(.*\n)?[ \t]*#.*coding[:=]/.test(text),
    build: (file) => ["-I", "-S", "-c", CHECK_SYNTAX, file],
    start: ({ tool, file }) => `${tool} -B {built}/${shellWord(file)}`,
    includes: pythonImports,
    probe: "",
  },
  {
    extensions: [".c"],
    tool: "gcc",
    variable: "CC",
    flagsVariable: "CFLAGS",
    package: "gcc",
    build: (file, extra) => ["-O2", "-o", BINARY, "-x", "c", file, "-x", "none", ...extra, "-lm"],
    start: startBinary,
    includes: cIncludes,
    probe: "#include <stdio.h>\nint main(void) { return 0; }\n",
  },
  {
    extensions: [".cpp", ".cc", ".cxx"],
    tool: "g++",
    variable: "CXX",
    flagsVariable: "CXXFLAGS",
    package: "g++",
    build: (file, extra) => ["-O2", "-std=gnu++20", "-pthread", "-o", BINARY, file, ...extra],
    start: startBinary,
    includes: cIncludes,
    probe: "#include <cstdio>\nint main() {}\n",
  },
  {
    extensions: [".rs"],
    tool: "rustc",
    variable: "RUSTC",
    flagsVariable: "RUSTFLAGS",
    package: "rustc",
    needsUtf8: () => true,
    build: (file, extra) => {
      const edition = extra.some((flag) => flag.startsWith("--edition")) ? [] : ["--edition=2021"];
      return ["-O", "-Cstrip=debuginfo", "--crate-name=bot", ...edition, "-o", BINARY, file, ...extra];
    },
    start: startBinary,
    includes: (text) => [
      ...found(text, /\bmod\s+(\w+)\s*;/g).flatMap((name) => [`${name}.rs`, `${name}/mod.rs`]),
      ...found(text, /(?:\binclude\w*!\s*\(|#\[path\s*=)\s*"([^"\n]+)"/g),
    ],
    probe: "fn main() {}\n",
  },
  {
    extensions: [".go"],
    tool: "go",
    variable: "GO",
    flagsVariable: "GOFLAGS",
    package: "golang-go",
    needsUtf8: () => true,
    // Go reads meanings into names such as ana_test.go.
    fileName: () => "bot.go",
    build: (file, extra) => ["build", "-ldflags=-s", ...extra, "-o", BINARY, file],
    start: startBinary,
    includes: (text) => found(text, /^\/\/go:embed\s+(\S+)/gm),
    probe: "package main\nfunc main() {}\n",
  },
  {
    extensions: [".java"],
    tool: "javac",
    variable: "JAVAC",
    package: "default-jdk-headless",
    needsUtf8: () => true,
    fileName: (text) => javaNames(text).file,
    build: (file) => [
      "-J-Xms32m",
      "-J-XX:+UseSerialGC",
      "-proc:none",
      "-encoding",
      "UTF-8",
      "-sourcepath",
      ".",
      "-d",
      OUTPUT,
      file,
    ],
    start: ({ tool, text }) =>
      `${tool.replace(/javac('?)$/, "java$1")} -Xms16m -XX:+UseSerialGC -XX:-UsePerfData -cp {built}/${OUTPUT} ${shellWord(javaNames(text).mainClass)}`,
    includes: (text) => found(text, /\b([A-Z]\w*)/g).map((name) => `${name}.java`),
    probe: "class Probe {}\n",
  },
  {
    extensions: [".pas", ".pp"],
    tool: "fpc",
    variable: "FPC",
    flagsVariable: "FPCFLAGS",
    package: "fp-compiler",
    otherDialect: ["-Mobjfpc"],
    fileName: () => "bot.pas",
    build: (file, extra) => ["-O2", "-Xs", "-v0", "-ve", "-l-", `-FE${OUTPUT}`, "-obot", ...extra, file],
    start: startBinary,
    includes: (text) => [
      ...found(text, /\buses\b([^;]*);/gi)
        .flatMap((list) => list.trim().split(/[\s,]+/))
        .flatMap((unit) => [unit, unit.toLowerCase()].flatMap((name) => [`${name}.pas`, `${name}.pp`])),
      ...found(text, /\{\$I(?:NCLUDE)?\s+'?([^}']+)/gi),
    ],
    probe: "begin end.\n",
  },
];

/** A JavaScript file is a module, unless it exports nothing and reads its input as a program does. */
export function isNodeScript(path: string, text: string): boolean {
  return /\.[cm]?js$/i.test(path) && !/\bexports?\b/.test(text) && /\bstdin\b|readFileSync\(\s*0/.test(text);
}

export const NODE_SCRIPT: Language = {
  extensions: [".cjs"],
  tool: "node",
  variable: "NODE",
  package: "nodejs",
  fileName: (text) => (/\brequire\(/.test(text) ? "bot.cjs" : "bot.mjs"),
  build: (file) => ["--check", file],
  start: ({ tool, file }) => `${tool} {built}/${file}`,
  includes: (text) => found(text, /["'](\.\.?\/[^"'\n]+)["']/g).flatMap((name) => [name, `${name}.js`]),
  probe: "",
};

export function languageOf(path: string): Language | undefined {
  return LANGUAGES.find(({ extensions }) => extensions.includes(extname(path).toLowerCase()));
}
