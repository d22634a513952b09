import { chmodSync, cpSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { type Assets, contentHash } from "../../base/assets.ts";
import { readCache, writeCache } from "../../base/cache.ts";
import { codeOf } from "../../base/errors.ts";
import { readBytes } from "../../base/read-file.ts";
import { Scratch } from "../../base/scratch.ts";
import { shipped } from "../../base/shipped.ts";
import type { Entrant } from "../../core/plan.ts";
import { CannotStart } from "../cannot-start.ts";
import { canConfine } from "../sandbox.ts";
import { brokenCompiler, type Compiler, compilerFor, runCompiler, tidyMessage } from "../source/compiler.ts";
import { languageOf } from "../source/languages.ts";
import { borlandCpp, modernCpp, sourceText, turboPascal } from "./old-sources.ts";

const LIBRARY = shipped("harness/players/olympiad/library");
const MAX_SOURCE_BYTES = 2 ** 20;

const STATIC = ["-static", "-DBOGDAN_WRAP", "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc"];
const CPP = {
  file: "solution.cpp",
  // gnu++17 still takes `register`, and -fpermissive takes what C and old compilers did.
  flags: [
    "-std=gnu++17",
    "-fpermissive",
    "-fwrapv",
    "-fmax-errors=10",
    "-I.",
    "-Iborland",
    "-s",
    "-o",
    "solution",
  ].concat(process.platform === "linux" ? STATIC : []),
  /** Ways to read the source, tried in turn until one compiles. */
  readings: [
    { rewrite: modernCpp, flags: [] as string[] },
    { rewrite: (text: string) => borlandCpp(modernCpp(text)), flags: [] },
  ],
  /** Any sound installation compiles this. */
  probe: '#include "bogdan.cpp"\nint main() { IncepeJoc(); }\n',
};
const PASCAL = {
  file: "solution.pas",
  flags: ["-Sg", "-Fuborland", "-Fadosheap", "-v0", "-ve", "-l-", "-Xs", "-osolution"],
  readings: ["-Mtp", "-Mfpc", "-Mobjfpc"].map((mode) => ({ rewrite: turboPascal, flags: [mode] })),
  probe: "uses bogdan; begin IncepeJoc end.",
};
const DIALECTS: Record<string, typeof CPP> = { gcc: CPP, "g++": CPP, fpc: PASCAL };

const USES_LIBRARY = /^\s*#\s*include\s*["<][^">\n]*\bbogdan\.|\buses\b[^;]*\bbogdan\b|\b(IncepeJoc|MutaAlin)\s*[(;]/im;

const dialectOf = (path: string): typeof CPP | undefined => DIALECTS[languageOf(path)?.tool ?? ""];

/** Whether a source is written against the BOGDAN library, and not for the line protocol. */
export function usesLibrary(path: string): boolean {
  return dialectOf(path) !== undefined && USES_LIBRARY.test(sourceText(readBytes(path), path));
}

interface Solution {
  path: string;
  bytes: Buffer;
  dialect: typeof CPP;
  compiler: Compiler;
}

/** Reads a source and makes sure that it can be compiled here. */
function readSolution(path: string): Solution {
  const bytes = readBytes(path, MAX_SOURCE_BYTES);
  const dialect = dialectOf(path);
  const language = dialect && languageOf(dialect.file);
  if (!dialect || !language) throw new InputError(`${path} is not a C++ or Pascal source (.cpp, .c, .pas)`);
  return { path, bytes, dialect, compiler: compilerFor(language, path) };
}

function compileIn(folder: string, { compiler, dialect }: Solution, flags: string[]) {
  const args = [...flags, ...dialect.flags, dialect.file];
  return runCompiler(compiler, args, { folder, cwd: folder, isConfined: canConfine() });
}

const soundCompilers = new Set<string>();

/** A source is not to blame where nothing compiles. */
async function checkCompiler(solution: Solution, folder: string): Promise<void> {
  const { compiler, dialect } = solution;
  if (soundCompilers.has(compiler.identity)) return;
  writeFileSync(join(folder, dialect.file), dialect.probe);
  const compilation = await compileIn(folder, solution, dialect.readings[0].flags);
  if (compilation.hasFailed) throw brokenCompiler(compiler, compilation, ", which needs its static libraries too");
  soundCompilers.add(compiler.identity);
}

/** Only the source itself is taken, and nothing from beside it. */
async function compile(solution: Solution): Promise<Buffer> {
  const { dialect, bytes, path } = solution;
  const refusal = (detail: string) => new CannotStart(path, "does not compile", `\n${detail}`);
  const scratch = new Scratch();
  try {
    const folder = join(scratch.path, "build");
    cpSync(LIBRARY, folder, { recursive: true });
    chmodSync(join(folder, "borland"), 0o777);
    const messages: string[] = [];
    for (const { rewrite, flags } of dialect.readings) {
      writeFileSync(join(folder, dialect.file), rewrite(sourceText(bytes, path)), "latin1");
      let outcome = await compileIn(folder, solution, ["-O2", ...flags]);
      // Old compilers let a function end without its return; optimised by g++, it would run on into other code.
      if (!outcome.hasFailed && /-Wreturn-type|return-statement with no value/.test(outcome.message)) {
        outcome = await compileIn(folder, solution, ["-O0", ...flags]);
      }
      if (!outcome.hasFailed) return readFileSync(join(folder, "solution"));
      messages.push(outcome.message);
      if (outcome.isTooSlow) throw refusal(tidyMessage(messages[0], dialect.file, path));
    }
    await checkCompiler(solution, folder);
    if (messages.some((message) => /undefined reference to .__wrap_/.test(message))) {
      throw refusal(`${basename(path)} does not use the library: it needs #include "bogdan.cpp"`);
    }
    throw refusal(tidyMessage(messages[0], dialect.file, path));
  } catch (error) {
    // A Pascal unit compiles, but gives no program.
    throw codeOf(error) === "ENOENT" ? refusal("the source is not a program") : error;
  } finally {
    scratch.remove();
  }
}

export async function compileEntrant(path: string, assets: Assets): Promise<Pick<Entrant, "hash" | "source">> {
  const solution = readSolution(path);
  const hash = contentHash(solution.bytes);
  const key = ["solution", hash, solution.dialect.file, solution.compiler.identity, canConfine()];
  const kept = readCache<Buffer>(key);
  const program = kept ?? (await compile(solution));
  if (!kept) writeCache(key, program);
  return { hash, source: { kind: "bogdan", asset: assets.add(program, "bin") } };
}
