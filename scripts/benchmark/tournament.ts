import assert from "node:assert";
import { cpSync, readFileSync, rmSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { CLI, interleaved, node, ROOT, scratch, tournament, turneu } from "../timed-commands.ts";
import { absolute, atLeast, atMost, type Figure, forRecord, memory, round } from "./figure.ts";
import { plainRate } from "./plain-harness.ts";

export const workload = (boards: number) =>
  `random greedy optimal --n 100 --k 1..10 --workers 2 --boards ${boards}`.split(" ");

export async function throughput(): Promise<Figure[]> {
  const ours = async () => (await tournament(workload(100_000))).rate;
  const plainWith = (tasksAtOnce: number) => () => plainRate(4000, join(scratch, "plain.csv"), tasksAtOnce);
  const [fast, plain, pipelined] = await interleaved(5, ours, plainWith(1), plainWith(8));
  return [
    atLeast("tournament, games/s", round(fast), round(plain), fast / plain, 10),
    // The plain harness has piscina's default of one task at a time for each worker. Here it has eight.
    forRecord(atLeast("the same, baseline pipelined", round(fast), round(pipelined), fast / pipelined, 0)),
  ];
}

export async function exporting(): Promise<Figure[]> {
  const { out } = await tournament(workload(30_000), { keep: true });
  const file = join(scratch, "moves.csv");
  const [moves, run] = await interleaved(
    5,
    async () => (await turneu(["export", out, "--format", "moves", "--out", file]).finally(() => rmSync(file))).seconds,
    async () => (await tournament(workload(30_000))).seconds,
  );
  return [atMost("export of the moves", `${round(moves)} s`, `${round(run)} s run`, moves / run, 2)];
}

/** A copy of the built package in which these methods do nothing. */
function withoutMethods(methods: Record<string, string[]>): string {
  const root = join(scratch, "unguarded");
  for (const name of ["dist", "package.json"]) cpSync(join(ROOT, name), join(root, name), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), join(root, "node_modules"));
  for (const [bundle, names] of Object.entries(methods)) {
    const path = join(root, "dist/bundles", bundle);
    const emptied = names.reduce(
      (code, name) => {
        const method = new RegExp(`^ +(async )?${name}\\(\\w*\\) \\{`, "gm");
        assert.equal(code.match(method)?.length, 1, `${bundle} should have one method ${name}`);
        return code.replace(method, "$& return;");
      },
      readFileSync(path, "utf8"),
    );
    writeFileSync(path, emptied);
  }
  return join(root, "dist/bundles/cli.cjs");
}

export async function guards(): Promise<Figure[]> {
  const unguarded = withoutMethods({ "cli.cjs": ["poll", "checkpointWhenSafe"], "worker.cjs": ["enter", "leave"] });
  const seconds = (cli: string) => async () => (await tournament(workload(100_000), { cli })).seconds;
  const [guarded, bare] = await interleaved(7, seconds(CLI), seconds(unguarded));
  return [atMost("watchdog and checkpoints", `${round(guarded)} s`, `${round(bare)} s`, guarded / bare, 1.05)];
}

export async function scale(): Promise<Figure[]> {
  const small = await tournament(workload(100_000));
  const large = await tournament(workload(1_000_000), { keep: true });
  const report = await turneu(["report", large.out]);
  const reportMb = statSync(join(large.out, "report.html")).size / 2 ** 20;
  return [
    memory("memory, 100,000 boards", small.peakMb, 300),
    memory("memory, 1,000,000 boards", large.peakMb, 300),
    atMost(
      "report of 6 million games",
      `${round(report.seconds)} s`,
      `${round(large.seconds)} s run`,
      report.seconds / large.seconds,
      1,
    ),
    memory("memory of that report", report.peakMb, 300),
    absolute("size of that report", `${round(reportMb)} MB`, "< 2 MB", reportMb < 2),
  ];
}

export async function startUp(): Promise<Figure[]> {
  const seconds =
    (...args: string[]) =>
    async () =>
      (await node(args)).seconds;
  const runs = [seconds(CLI, "run", "--boards", "1"), seconds(CLI, "run"), seconds(CLI, "--help"), seconds("-e", "0")];
  const [one, run, help, bare] = await interleaved(15, ...runs);
  const line = (work: string, time: number, most: number) =>
    atMost(`${work}, against node -e 0`, `${round(1000 * time)} ms`, `${round(1000 * bare)} ms`, time / bare, most);
  return [line("one board", one, 4), line("bare run", run, 20), line("--help", help, 20)];
}
