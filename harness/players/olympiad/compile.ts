import { once } from "node:events";
import { accessSync, constants, cpSync, readFileSync, realpathSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { basename, delimiter, dirname, extname, join } from "node:path";
import { InputError } from "../../../games/input-error.ts";
import { type Assets, contentHash } from "../../base/assets.ts";
import { atExit } from "../../base/at-exit.ts";
import { codeOf, HarnessError } from "../../base/errors.ts";
import { killGroup, launch } from "../../base/launch.ts";
import { readBytes } from "../../base/read-file.ts";
import { Scratch } from "../../base/scratch.ts";
import { shipped } from "../../base/shipped.ts";
import type { Entrant } from "../../core/plan.ts";
import { borlandCpp, modernCpp, sourceText, turboPascal } from "./old-sources.ts";
import { confinedCompiler } from "./sandbox.ts";
import { COMPILE_LIMITS } from "./task-limits.ts";

const LIBRARY = shipped("harness/players/olympiad/library");
const MAX_SOURCE_BYTES = 2 ** 20;
const MAX_MESSAGE = 4000;
const COMPILE_SECONDS = 30;
const TOO_SLOW = `compiling took longer than ${COMPILE_SECONDS}s`;

const STATIC = ["-static", "-DBOGDAN_WRAP", "-Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc"];
const CPP = {
  compiler: "g++",
  package: "g++",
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
  compiler: "fpc",
  package: "fp-compiler",
  file: "solution.pas",
  flags: ["-Sg", "-Fuborland", "-Fadosheap", "-v0", "-ve", "-l-", "-Xs", "-osolution"],
  readings: ["-Mtp", "-Mfpc", "-Mobjfpc"].map((mode) => ({ rewrite: turboPascal, flags: [mode] })),
  probe: "uses bogdan; begin IncepeJoc end.",
};
const LANGUAGES: Record<string, typeof CPP> = {
  ".cpp": CPP,
  ".cc": CPP,
  ".cxx": CPP,
  ".c": CPP,
  ".pas": PASCAL,
  ".pp": PASCAL,
};

export interface Solution {
  path: string;
  language: typeof CPP;
  /** Where its compiler is. */
  compiler: string;
  bytes: Buffer;
}

function findProgram(name: string): string | undefined {
  return (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, name))
    .find((path) => {
      try {
        accessSync(path, constants.X_OK);
        return true;
      } catch {
        return false;
      }
    });
}

/** Reads a source and makes sure that it can be compiled here. */
export function readSolution(path: string): Solution {
  const bytes = readBytes(path, MAX_SOURCE_BYTES);
  const language = LANGUAGES[extname(path).toLowerCase()];
  if (!language) throw new InputError(`${path} is not a C++ or Pascal source (${Object.keys(LANGUAGES).join(", ")})`);
  const compiler = findProgram(language.compiler);
  if (!compiler)
    throw new HarnessError(
      `${path} needs ${language.compiler}, which is not installed; install the package ${language.package}`,
    );
  return { path, language, compiler, bytes };
}

/** The folder of a compiler installed outside the system's, unless showing it would show the user's own files. */
function installationOf(compiler: string): string[] {
  const prefix = dirname(dirname(realpathSync(compiler)));
  return `${homedir()}/`.startsWith(join(prefix, "/")) || prefix.startsWith("/usr") ? [] : [prefix];
}

async function runCompiler({ compiler, language }: Solution, flags: string[], folder: string) {
  const installation = installationOf(compiler);
  // A link from a folder that the sandbox does not show would be dead inside it.
  const program = compiler.startsWith("/usr/") || installation.length > 0 ? compiler : realpathSync(compiler);
  const command = confinedCompiler([program, ...flags, ...language.flags, language.file], folder, installation);
  const child = launch({
    script: 'exec "$@" 2>&1',
    args: command,
    cwd: folder,
    limits: COMPILE_LIMITS,
    env: { PATH: process.env.PATH, TMPDIR: folder },
    stdio: ["ignore", "pipe", "ignore"],
  });
  const kill = () => killGroup(child);
  const callOff = atExit(kill);
  let message = "";
  child.stdout?.on("data", (chunk: Buffer) => {
    if (message.length < 64 * MAX_MESSAGE) message += chunk.toString();
  });
  let isTooSlow = false;
  const timer = setTimeout(() => {
    isTooSlow = true;
    kill();
  }, 1000 * COMPILE_SECONDS);
  const [code] = await once(child, "close").finally(() => {
    clearTimeout(timer);
    callOff();
  });
  return { failed: code !== 0, isTooSlow, message: isTooSlow ? TOO_SLOW : message };
}

/** From the first error on, under the source's own name. */
function tidyMessage(message: string, { language, path }: Solution): string {
  const lines = message.split("\n").filter((line) => !/returned an error exitcode/.test(line));
  const fromError = lines.slice(
    Math.max(
      0,
      lines.findIndex((line) => /error|fatal|undefined/i.test(line)),
    ),
  );
  return fromError
    .join("\n")
    .replaceAll(language.file, () => basename(path))
    .slice(0, MAX_MESSAGE)
    .trim();
}

const soundCompilers = new Set<string>();

/** A source is not to blame where nothing compiles. */
async function checkToolchain(solution: Solution, folder: string): Promise<void> {
  const { compiler, language } = solution;
  if (soundCompilers.has(compiler)) return;
  writeFileSync(join(folder, language.file), language.probe);
  const { failed, message } = await runCompiler(solution, language.readings[0].flags, folder);
  if (failed) {
    const said = message.trim().split("\n").slice(0, 4).join("\n");
    throw new HarnessError(
      `${compiler} cannot compile even an empty solution; mend its installation, which needs its static libraries too:\n${said}`,
    );
  }
  soundCompilers.add(compiler);
}

/** The program as an asset, or the compiler's message. Only the source itself is taken, nothing from beside it. */
export async function compile(solution: Solution, assets: Assets): Promise<{ asset: string } | { error: string }> {
  const { language, bytes, path } = solution;
  const scratch = new Scratch();
  try {
    cpSync(LIBRARY, scratch.path, { recursive: true });
    const messages: string[] = [];
    for (const { rewrite, flags } of language.readings) {
      writeFileSync(join(scratch.path, language.file), rewrite(sourceText(bytes, path)), "latin1");
      let outcome = await runCompiler(solution, ["-O2", ...flags], scratch.path);
      // Old compilers let a function end without its return; optimised by g++, it would run on into other code.
      if (!outcome.failed && /-Wreturn-type|return-statement with no value/.test(outcome.message)) {
        outcome = await runCompiler(solution, ["-O0", ...flags], scratch.path);
      }
      if (!outcome.failed) return { asset: assets.add(readFileSync(join(scratch.path, "solution")), "bin") };
      messages.push(outcome.message);
      if (outcome.isTooSlow) return { error: tidyMessage(messages[0], solution) };
    }
    await checkToolchain(solution, scratch.path);
    if (messages.some((message) => /undefined reference to .__wrap_/.test(message))) {
      return { error: `${basename(path)} does not use the library: it needs #include "bogdan.cpp"` };
    }
    return { error: tidyMessage(messages[0], solution) || "the compiler failed without a message" };
  } catch (error) {
    // A Pascal unit compiles, but gives no program.
    if (codeOf(error) === "ENOENT") return { error: "the source is not a program" };
    throw error;
  } finally {
    scratch.remove();
  }
}

export async function compileEntrant(path: string, assets: Assets): Promise<Pick<Entrant, "hash" | "source">> {
  const solution = readSolution(path);
  const compiled = await compile(solution, assets);
  if ("error" in compiled) throw new InputError(`${path} does not compile:\n${compiled.error}`);
  return { hash: contentHash(solution.bytes), source: { kind: "bogdan", asset: compiled.asset } };
}
