import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, mkdirSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Scratch } from "../../harness/base/scratch.ts";
import { Fifos } from "../../harness/execution/fifos.ts";
import { judge } from "../../harness/index.ts";
import { has, interleaved, node, ROOT, scratch, timed, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, round, within } from "./figure.ts";

const TRIPS = 100_000;

/** Round trips a second with blocking reads, or with events: the faster of the two is the baseline. */
async function echoRate(program: string): Promise<number> {
  const folder = new Scratch();
  const fifos = new Fifos(folder);
  const [to, from] = [fifos.open("block"), fifos.open("block")];
  const blocking = spawn(program, { stdio: [to.reader, from.writer, "ignore"] });
  const reply = Buffer.alloc(64);
  let began = performance.now();
  for (let trip = 0; trip < TRIPS; trip++) {
    writeSync(to.writer, "move 0 100\n");
    readSync(from.reader, reply);
  }
  const blockingMs = performance.now() - began;
  for (const fd of [to.reader, to.writer, from.reader, from.writer]) closeSync(fd);
  await once(blocking, "exit");
  folder.remove();

  const child = spawn(program);
  let trips = 0;
  began = performance.now();
  child.stdout.on("data", () => (++trips < TRIPS ? child.stdin.write("move 0 100\n") : child.stdin.end()));
  child.stdin.write("move 0 100\n");
  await once(child, "exit");
  return (1000 * TRIPS) / Math.min(blockingMs, performance.now() - began);
}

export async function programs(): Promise<Figure[]> {
  if (!has("gcc")) return [];
  const program = join(scratch, "trivial");
  await timed("gcc", ["-O2", "-o", program, fileURLToPath(new URL("./trivial.c", import.meta.url))]);
  const args = [`a=cmd:${program}`, `b=cmd:${program}`, ..."--n 100 --workers 2 --boards 3000".split(" ")];
  const [ours, echo] = await interleaved(
    3,
    async () => 100 * (await tournament(args)).rate,
    () => echoRate(program),
  );
  return [atLeast("two C programs, moves/s", round(ours), `${round(echo)} echoes`, ours / echo, 1 / 3)];
}

export async function grading(): Promise<Figure[]> {
  if (!has("g++")) return [];
  const source = join(scratch, "alin.cpp");
  copyFileSync(join(ROOT, "strategies/tickets/starters/bogdan-cpp.txt"), source);
  // The first call fills the cache, so the others do not compile.
  await judge({ sources: [source] });
  const [whole] = await interleaved(5, async () => {
    const began = performance.now();
    await judge({ sources: [source] });
    return performance.now() - began;
  });
  return [within("judge, 15 tests beyond compiling", whole / 1000, 0.75)];
}

/** Ten submissions each in Python, C++ and JavaScript, all different. */
function writeClass(): string {
  const folder = join(scratch, "class");
  mkdirSync(folder);
  for (const [language, extension, comment] of [
    ["python", "py", "#"],
    ["cpp", "cpp", "//"],
    ["js", "js", "//"],
  ]) {
    const starter = readFileSync(join(ROOT, `strategies/tickets/starters/${language}.txt`), "utf8");
    for (let i = 0; i < 10; i++)
      writeFileSync(join(folder, `${language}${i}.${extension}`), `${starter}\n${comment} ${i}\n`);
  }
  return folder;
}

/** A run in a new process, up to its first report of progress, which comes when the entrants have all been checked. */
async function secondsToStart(folder: string): Promise<number> {
  const library = JSON.stringify(pathToFileURL(join(ROOT, "dist/harness/index.js")).href);
  const options = `{ entrants: [${JSON.stringify(folder)}], out: false, onProgress: () => process.exit() }`;
  return (await node(["-e", `import(${library}).then(({ runTournament }) => runTournament(${options}))`])).seconds;
}

export async function submissions(): Promise<Figure[]> {
  if (!["g++", "gcc", "python3", "bwrap"].every(has)) return [];
  const folder = writeClass();
  await secondsToStart(folder);
  const [seconds] = await interleaved(3, () => secondsToStart(folder));
  const trivial = fileURLToPath(new URL("./trivial.c", import.meta.url));
  const args = [`a=${trivial}`, `b=${trivial}`, ..."--n 100 --workers 2 --boards 2000".split(" ")];
  const moveRate = (flag: string) => async () => 100 * (await tournament([...args, flag])).rate;
  const [confined, free] = await interleaved(5, moveRate("--sandbox"), moveRate("--no-sandbox"));
  return [
    within("30 unchanged submissions, until play", seconds, 3),
    atLeast("a confined program, moves/s", round(confined), `${round(free)} unconfined`, confined / free, 0.8),
  ];
}
