import { statSync } from "node:fs";
import { join } from "node:path";
import { CLI, interleaved, node, scratch, tournament, turneu } from "../timed-commands.ts";
import { atLeast, atMost, type Figure, memory, round } from "./figure.ts";
import { plainRate } from "./plain-harness.ts";

export const workload = (boards: number) =>
  `random greedy optimal --n 100 --k 1..10 --workers 2 --boards ${boards}`.split(" ");

export async function throughput(): Promise<Figure[]> {
  const ours = async () => (await tournament(workload(100_000))).rate;
  const plainWith = (tasksAtOnce: number) => () => plainRate(4000, join(scratch, "plain.csv"), tasksAtOnce);
  const [fast, plain, pipelined] = await interleaved(5, ours, plainWith(1), plainWith(8));
  return [
    atLeast("tournament, games/s", round(fast), round(plain), fast / plain, 12),
    // The plain harness has piscina's default of one task at a time for each worker. Here it has eight.
    { ...atLeast("the same, baseline pipelined", round(fast), round(pipelined), fast / pipelined, 0), target: "" },
  ];
}

const built = (path: string) => JSON.stringify(new URL(`../../harness/${path}.js`, import.meta.url).href);

/** Each thread loads only what it would load anyway. */
const UNGUARDED = `
  import { isMainThread as isMain } from "node:worker_threads";
  const nothing = () => {};
  if (isMain) {
    (await import(${built("execution/watchdog")})).Watchdog.prototype.poll = nothing;
    (await import(${built("store/run-writer")})).RunWriter.prototype.checkpointWhenSafe = nothing;
  } else {
    Object.assign((await import(${built("core/heartbeat")})).Heartbeat.prototype, { enter: nothing, leave: nothing });
  }`;

export async function guards(): Promise<Figure[]> {
  const seconds = (preload: string) => async () => (await tournament(workload(100_000), { preload })).seconds;
  const [guarded, bare] = await interleaved(7, seconds(""), seconds(UNGUARDED));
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
    {
      work: "size of that report",
      ours: `${round(reportMb)} MB`,
      baseline: "",
      result: "",
      target: "< 2 MB",
      holds: reportMb < 2,
    },
  ];
}

export async function startUp(): Promise<Figure[]> {
  const seconds =
    (...args: string[]) =>
    async () =>
      (await node(args)).seconds;
  const [run, help, bare] = await interleaved(9, seconds(CLI, "run"), seconds(CLI, "--help"), seconds("-e", "0"));
  const line = (work: string, time: number) =>
    atMost(work, `${round(1000 * time)} ms`, `${round(1000 * bare)} ms`, time / bare, 20);
  return [line("bare run, against node -e 0", run), line("--help, against node -e 0", help)];
}
