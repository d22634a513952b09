import assert from "node:assert";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, mkdirSync, readFileSync, readSync, writeFileSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { Scratch } from "../../harness/base/scratch.ts";
import { Fifos } from "../../harness/execution/fifos.ts";
import { judge } from "../../harness/index.ts";
import { has, interleaved, node, ROOT, scratch, timed, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, notMeasured, round, within } from "./figure.ts";

const TRIPS = 100_000;
const TRIVIAL = fileURLToPath(new URL("./trivial.c", import.meta.url));
/** trivial.c takes one ticket at a time, so a game has as many moves as tickets. */
const TICKETS = 100;

/** Returns the moves a second when a program plays itself. */
async function moveRate(entrant: string, boards: number, ...flags: string[]): Promise<number> {
  const workload = `--n ${TICKETS} --workers 2 --boards ${boards}`.split(" ");
  return TICKETS * (await tournament([`a=${entrant}`, `b=${entrant}`, ...workload, ...flags])).rate;
}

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
  if (!has("gcc")) return [notMeasured("two C programs", "gcc")];
  const program = join(scratch, "trivial");
  await timed("gcc", ["-O2", "-o", program, TRIVIAL]);
  const [ours, echo] = await interleaved(
    3,
    () => moveRate(`cmd:${program}`, 3000),
    () => echoRate(program),
  );
  return [atLeast("two C programs, moves/s", round(ours), `${round(echo)} echoes`, ours / echo, 1 / 3)];
}

export async function grading(): Promise<Figure[]> {
  if (!has("g++")) return [notMeasured("judge", "g++")];
  const source = join(scratch, "alin.cpp");
  copyFileSync(join(ROOT, "strategies/tickets/starters/bogdan-cpp.txt"), source);
  // The first call fills the cache, so the others do not compile.
  const [grade] = (await judge({ sources: [source] })).ranking;
  const played = grade.tests.filter(({ verdict }) => verdict === "accepted" || verdict === "below-optimum");
  assert.equal(played.length, 15, "the solution must play every test to its end");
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
  const options = `{ entrants: [${JSON.stringify(folder)}], keepGoing: false, out: false, onProgress: () => process.exit() }`;
  return (await node(["-e", `import(${library}).then(({ runTournament }) => runTournament(${options}))`])).seconds;
}

export async function submissions(): Promise<Figure[]> {
  const missing = ["g++", "gcc", "python3", "bwrap"].find((tool) => !has(tool));
  if (missing) return [notMeasured("submissions", missing)];
  const folder = writeClass();
  // The first run fills the cache with the builds.
  await secondsToStart(folder);
  const [seconds] = await interleaved(3, () => secondsToStart(folder));
  const [confined, free] = await interleaved(
    5,
    () => moveRate(TRIVIAL, 2000, "--sandbox"),
    () => moveRate(TRIVIAL, 2000, "--no-sandbox"),
  );
  return [
    within("30 unchanged submissions, until play", seconds, 3),
    atLeast("a confined program, moves/s", round(confined), `${round(free)} unconfined`, confined / free, 0.8),
  ];
}
