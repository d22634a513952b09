// Builds a source file into a program, or takes that from the cache.

import { chmodSync, lstatSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { type Assets, contentHash } from "../../base/assets.ts";
import { readCache, writeCache } from "../../base/cache.ts";
import { homeFor } from "../../base/code.ts";
import { Scratch } from "../../base/scratch.ts";
import { shellWord } from "../../base/shell.ts";
import { CannotStart } from "../cannot-start.ts";
import {
  brokenCompiler,
  type Compilation,
  type Compiler,
  compilerFor,
  hiddenCompiler,
  runCompiler,
  tidyMessage,
} from "./compiler.ts";
import { OUTPUT } from "./languages.ts";
import type { SourceFile } from "./source-file.ts";

type Files = Map<string, Buffer>;

/** Only the parts of a source that decide what is built. */
type Buildable = Pick<SourceFile, "language" | "entry" | "files" | "hash">;

function outputsIn(home: string): Files {
  const names = readdirSync(join(home, OUTPUT), { recursive: true }).map((name) => `${OUTPUT}/${name}`);
  const isOutput = (name: string) => !/\.(o|ppu)$/.test(name) && lstatSync(join(home, name)).isFile();
  return new Map(names.filter(isOutput).map((name) => [name, readFileSync(join(home, name))]));
}

async function compile(source: Buildable, compiler: Compiler, isConfined: boolean): Promise<Files | Compilation> {
  const scratch = new Scratch();
  try {
    const folder = join(scratch.path, "build");
    const cwd = homeFor([...source.files.keys()], folder);
    mkdirSync(join(cwd, OUTPUT), { recursive: true });
    chmodSync(join(cwd, OUTPUT), 0o777);
    for (const [name, contents] of source.files) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), contents);
    }
    const { build, otherDialect } = source.language;
    const compileWith = (flags: string[]) =>
      runCompiler(compiler, build(source.entry, [...flags, ...compiler.extraFlags]), { folder, cwd, isConfined });
    const compilation = await compileWith([]);
    if (!compilation.hasFailed) return outputsIn(cwd);
    const isOtherDialect = otherDialect !== undefined && !(await compileWith(otherDialect)).hasFailed;
    return isOtherDialect ? outputsIn(cwd) : compilation;
  } finally {
    scratch.remove();
  }
}

async function compileOnce(source: Buildable, compiler: Compiler, isConfined: boolean): Promise<Files | Compilation> {
  const { language, entry, hash } = source;
  // Files that are reached by an absolute path are not part of the hash, so such a build is not kept.
  const reachesOut =
    compiler.extraFlags.some((flag) => flag.includes("/")) ||
    [...source.files.values()].some((contents) =>
      language.includes(String(contents)).some((name) => name.startsWith("/")),
    );
  if (reachesOut) return compile(source, compiler, isConfined);
  const key = ["build", hash, compiler.identity, language.build(entry, compiler.extraFlags), isConfined];
  const kept = readCache<Files>(key);
  if (kept) return kept;
  const outputs = await compile(source, compiler, isConfined);
  if (outputs instanceof Map) writeCache(key, outputs);
  return outputs;
}

/** A source is not to blame where nothing compiles. */
async function checkCompiler({ language }: SourceFile, compiler: Compiler, isConfined: boolean): Promise<void> {
  const entry = language.fileName?.(language.probe) ?? `probe${language.extensions[0]}`;
  const files = new Map([[entry, Buffer.from(language.probe)]]);
  const probe = { language, entry, files, hash: "" };
  const outcome = await compile(probe, compiler, isConfined);
  if (outcome instanceof Map) return;
  // The probe is turneu's own code, so it may be built outside the sandbox to see whether that is the cause.
  const worksOutside = isConfined && (await compile(probe, compiler, false)) instanceof Map;
  if (worksOutside) throw hiddenCompiler(compiler, language, outcome);
  throw brokenCompiler(compiler, outcome);
}

export interface Build {
  /** This changes with the code, and with the flags that the user has added. */
  hash: string;
  command: string;
  /** The assets of the sources and of the outputs, by their paths from `{built}`. */
  files: Record<string, string>;
}

export async function buildSource(source: SourceFile, assets: Assets, isConfined: boolean): Promise<Build> {
  const { path, language, entry, text } = source;
  const compiler = compilerFor(language, path);
  const outputs = await compileOnce(source, compiler, isConfined);
  if (!(outputs instanceof Map)) {
    await checkCompiler(source, compiler, isConfined);
    throw new CannotStart(path, "does not compile", `\n${tidyMessage(outputs.message, entry, path)}`);
  }
  const files = [...source.files, ...outputs].map(([name, contents]) => [name, assets.add(contents, "data")]);
  return {
    hash: contentHash(source.hash, ...compiler.extraFlags),
    command: language.start({ tool: compiler.words.map(shellWord).join(" "), file: entry, text }),
    files: Object.fromEntries(files),
  };
}
