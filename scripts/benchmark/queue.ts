import type { ChildProcess } from "node:child_process";
import { once } from "node:events";
import { writeFileSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { join } from "node:path";
import { runTournament } from "../../harness/index.ts";
import { background, CLI, has, interleaved, scratch, timed, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, notMeasured, round } from "./figure.ts";

/** Each move takes about a millisecond of work. A wait for the clock would hide the cycles that the queue takes. */
const COMPUTING = `export default {
  game: "tickets",
  start: () => () => {
    let x = 1;
    for (let i = 0; i < 700000; i++) x = Math.imul(x ^ i, 48271);
    globalThis.kept = x;
    return { side: "left", count: 1 };
  },
};`;

const WAITING = `export default {
  game: "tickets",
  start: () => async () => {
    await new Promise((done) => setTimeout(done, 10));
    return { side: "left", count: 1 };
  },
};`;

/** Waits until a process prints this word. */
async function saying(child: ChildProcess, word: string): Promise<ChildProcess> {
  await new Promise<void>((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr])
      stream?.on("data", (chunk) => String(chunk).includes(word) && resolve());
    child.once("exit", () => reject(new Error(`${child.spawnargs.join(" ")} ended early`)));
  });
  return child;
}

async function withWorkers<T>(queue: string, count: number, work: () => Promise<T>): Promise<T> {
  const start = () =>
    saying(background(process.execPath, [CLI, "worker", "--queue", queue, "--workers", "1", "--allow-code"]), "ready");
  const workers: ChildProcess[] = [];
  while (workers.length < count) workers.push(await start());
  try {
    return await work();
  } finally {
    const signalled = workers.filter((worker) => worker.kill());
    await Promise.all(signalled.map((worker) => once(worker, "exit")));
  }
}

const WARM_UP_BOARDS = 50;
const COUNTED_BOARDS = 400;

/** Returns the coordinator's own processor time for each batch, from a run whose batches are single boards. */
async function coordinatorMs(queue: string): Promise<number> {
  let from: NodeJS.CpuUsage | undefined;
  let used = { user: 0, system: 0 };
  await runTournament({
    entrants: [join(scratch, "waiting.mjs"), "greedy"],
    n: 22,
    k: 1,
    boards: WARM_UP_BOARDS + COUNTED_BOARDS,
    queue,
    out: join(scratch, "cost"),
    onProgress({ games }) {
      if (games >= 2 * WARM_UP_BOARDS) from ??= process.cpuUsage();
      used = process.cpuUsage(from);
    },
  });
  return (used.user + used.system) / 1000 / COUNTED_BOARDS;
}

export default async function queueFigures(): Promise<Figure[]> {
  if (!has("redis-server")) return [notMeasured("queue", "redis-server")];
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const port = String((probe.address() as AddressInfo).port);
  await once(probe.close(), "close");
  const redis = await saying(
    background("redis-server", ["--port", port, "--bind", "127.0.0.1", "--save", ""]),
    "Ready",
  );
  const queue = `redis://127.0.0.1:${port}`;
  writeFileSync(join(scratch, "computing.mjs"), COMPUTING);
  writeFileSync(join(scratch, "waiting.mjs"), WAITING);
  const rate = async (command: string) => (await tournament(command.split(" "))).rate;

  const computing = "./computing.mjs greedy --n 100 --k 1 --boards 400";
  const [shared, local] = await interleaved(
    2,
    () => withWorkers(queue, 2, () => rate(`${computing} --queue ${queue}`)),
    () => rate(`${computing} --workers 2`),
  );
  const waiting = (workers: number) =>
    rate(`./waiting.mjs greedy --n 20 --k 1 --boards ${150 * workers} --queue ${queue}`);
  const one = await withWorkers(queue, 1, () => waiting(1));
  const redisSeconds = async () => {
    const { stdout } = await timed("redis-cli", ["-p", port, "info", "cpu"]);
    return [...stdout.matchAll(/^used_cpu_(?:sys|user):([\d.]+)/gm)].reduce(
      (sum, [, seconds]) => sum + Number(seconds),
      0,
    );
  };
  const [sixteen, batchMs, redisMs] = await withWorkers(queue, 16, async () => {
    const many = await waiting(16);
    const before = await redisSeconds();
    const ownMs = await coordinatorMs(queue);
    const serverMs = 1000 * ((await redisSeconds()) - before);
    return [many, ownMs, serverMs / (WARM_UP_BOARDS + COUNTED_BOARDS)];
  });
  redis.kill();
  return [
    atLeast("queue against pool, games/s", round(shared), round(local), shared / local, 0.9),
    atLeast("16 workers against 16 × one, games/s", round(sixteen), round(16 * one), sixteen / 16 / one, 0.8),
    {
      work: "processor time per batch",
      ours: `${round(batchMs)} ms`,
      baseline: `Redis ${round(redisMs)} ms`,
      result: "",
      target: "",
      holds: true,
    },
  ];
}
