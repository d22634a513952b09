import { spawn } from "node:child_process";
import { once } from "node:events";
import { closeSync, copyFileSync, readSync, writeSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { Scratch } from "../../harness/base/scratch.ts";
import { Fifos } from "../../harness/execution/fifos.ts";
import { judge } from "../../harness/index.ts";
import { compile, readSolution } from "../../harness/players/olympiad/compile.ts";
import { withWorkspace } from "../../harness/session/workspace.ts";
import { has, interleaved, ROOT, scratch, timed, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, round } from "./figure.ts";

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
  const clocked = (work: () => Promise<unknown>) => async () => {
    const began = performance.now();
    await work();
    return performance.now() - began;
  };
  const [whole, compiling] = await interleaved(
    5,
    clocked(() => judge({ sources: [source] })),
    clocked(() => withWorkspace({}, ({ assets }) => compile(readSolution(source), assets))),
  );
  const perTest = (whole - compiling) / 15;
  return [
    {
      work: "judge, per test beyond compiling",
      ours: `${round(perTest)} ms`,
      baseline: "",
      result: "",
      target: "< 50 ms",
      holds: perTest < 50,
    },
  ];
}
