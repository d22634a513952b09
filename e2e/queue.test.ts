import { once } from "node:events";
import { cpSync, statSync, symlinkSync } from "node:fs";
import { createServer } from "node:net";
import { join } from "node:path";
import { Queue } from "bullmq";
import { Redis } from "ioredis";
import { expect } from "vitest";
import { test as base, isAlive, OWN_PROCESS, ROOT, ticketBot, until } from "./sandbox.ts";

const PASSWORD = "s3cret-word";

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** `cluster` is a Redis of the test's own, with ways to add workers and runs to it. */
const test = base.extend({
  cluster: async ({ box, need }, use) => {
    need("redis-server");
    const port = await freePort();
    const url = `redis://:${PASSWORD}@127.0.0.1:${port}`;
    const workers = [];
    const cluster = {
      port,
      url,
      async startRedis() {
        const server = box.spawn("redis-server", [
          "--port",
          String(port),
          "--bind",
          "127.0.0.1",
          "--save",
          "",
          "--requirepass",
          PASSWORD,
        ]);
        await until(() => server.stdout.includes("Ready"), "Redis");
        cluster.server = server;
      },
      async worker(flags = "--allow-code", options = {}) {
        const worker = box.start(`worker --workers 1 ${flags}`.trim(), { env: { TURNEU_QUEUE: url }, ...options });
        workers.push(worker);
        await until(() => worker.stderr.includes("ready"), "a worker");
        return worker;
      },
    };
    await cluster.startRedis();
    cluster.redis = new Redis(url, { maxRetriesPerRequest: null }).on("error", () => {});
    await use(cluster);
    for (const { child } of workers) child.kill();
    await Promise.all(workers.map(({ done }) => done));
    cluster.redis.disconnect();
  },
});

const SLOW = ticketBot('if (random() < 0.01) return "L0"', {
  top: 'import { appendFileSync } from "node:fs";',
  setUp:
    'Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 5); appendFileSync("players", process.ppid + " " + process.pid + "\\n");',
});
const SLOW_RUN = "run ./bot.js random --boards 250 --n 1..10";
const written = (box, bytes) =>
  until(() => statSync(box.path("shared/games.csv"), { throwIfNoEntry: false })?.size > bytes, "some games");

/** A slow worker may write these keys after its run has ended, and removes them as it leaves. */
const LATE_KEY = /:(meta|stalled-check)$/;

/** All other keys must be gone at once. Waiting for them would let the run's listing lapse, and hide a leak. */
async function expectNoKeys({ redis }) {
  const keys = await redis.keys("*");
  expect(keys.filter((key) => !LATE_KEY.test(key))).toEqual([]);
  await expect.poll(() => redis.keys("*"), { timeout: 20_000 }).toEqual([]);
}

async function expectAsLocal(box, run, cluster) {
  expect(await run.done).toMatchObject({ code: 0 });
  await box.json(`${SLOW_RUN} --out local`);
  expect(box.timeless("shared")).toEqual(box.timeless("local"));
  await expectNoKeys(cluster);
}

test("workers serve several runs at once with the files of local ones, and no key or password is left", async ({
  box,
  cluster,
}) => {
  const workers = [await cluster.worker(""), await cluster.worker("")];
  const commands = { a: "run --boards 4000", b: "compare noisy greedy", c: "run --game mastermind --format knockout" };
  const results = await Promise.all(
    Object.entries(commands).map(([out, command]) => box.turneu(`${command} --queue ${cluster.url} --out ${out}`)),
  );
  for (const [out, command] of Object.entries(commands)) {
    await box.json(`${command} --out local-${out}`);
    expect(box.timeless(out)).toEqual(box.timeless(`local-${out}`));
  }
  expect(JSON.parse(box.read("a/run.json")).machines).toHaveLength(2);
  expect(results[0].stderr).toContain("times from different machines do not compare");
  await expectNoKeys(cluster);
  expect(JSON.stringify([results, workers.map(({ stderr }) => stderr), box.read("a/run.json")])).not.toContain(
    PASSWORD,
  );
});

test("code travels with its data, but only to a worker that allows it and has the same version", async ({
  box,
  cluster,
}) => {
  box.write("src/side.txt", "R1");
  box.write(
    "src/bot.js",
    ticketBot("return side", {
      top: 'import { readFileSync } from "node:fs"; const side = readFileSync(new URL("side.txt", import.meta.url), "utf8");',
    }),
  );
  const run = box.start("run ./src/bot.js greedy --boards 5 --json", { env: { TURNEU_QUEUE: cluster.url } });
  await until(
    () =>
      run.stderr.includes(
        `waiting for a worker; start one with: turneu worker --queue redis://127.0.0.1:${cluster.port} --allow-code`,
      ),
    "word of the wait",
  );
  await box.shell("rm -r src");

  cpSync(join(ROOT, "dist"), box.path("other/dist"), { recursive: true });
  symlinkSync(join(ROOT, "node_modules"), box.path("other/node_modules"));
  box.write(
    "other/package.json",
    '{ "name": "turneu", "version": "99.0.0", "type": "module", "exports": { "./package.json": "./package.json" } }',
  );
  await Promise.all([
    cluster.worker(""),
    cluster.worker("--allow-code", { cli: box.path("other/dist/harness/cli/main.js") }),
  ]);
  await until(
    () => /start it with --allow-code/.test(run.stderr) && /refuses the work: it is turneu 99.0.0/.test(run.stderr),
    "both refusals",
  );
  await cluster.worker();
  expect(JSON.parse((await run.done).stdout)).toMatchObject({ games: 10, faults: [] });
});

test("a worker with another copy of a program or of its data plays no game", async ({ box, cluster, need }) => {
  need("bwrap");
  box.write("bot.sh", 'while read -r line; do case $line in move*) cat "$1";; *) echo ready;; esac; done');
  box.write("move.txt", "L1\n");
  box.write("stale/bot.sh", box.read("bot.sh").replace('cat "$1"', "echo R1"));
  box.write("stale/move.txt", "R1\n");
  const run = ["run", "cmd:sh bot.sh move.txt", "greedy", "--boards", "3", "--out", "shared", "--force"];

  for (const name of ["bot.sh", "move.txt"]) {
    // The worker sees the stale file in the place of the run's, as if it were on another machine.
    const view = ["--die-with-parent", "--dev-bind", "/", "/", "--bind", box.path(`stale/${name}`), box.path(name)];
    const command = [process.execPath, join(ROOT, "dist/bundles/cli.cjs"), "worker", "--allow-code"];
    const worker = box.spawn("bwrap", [...view, ...command, "--queue", cluster.url]);
    await until(() => worker.stderr.includes("ready"), "a worker");
    const { code, stderr } = await box.turneu([...run, "--queue", cluster.url]);
    expect([code, stderr]).toEqual([3, expect.stringContaining(`${name} is not the same as on the run's machine`)]);
    worker.child.kill();
    await worker.done;
  }

  await cluster.worker();
  expect(await box.json(["run", "--resume", "shared", "--queue", cluster.url])).toMatchObject({ games: 6, faults: [] });
});

test("a job with code is refused even if its run's notice says that it has none", async ({ box, cluster }) => {
  const { redis } = cluster;
  await cluster.worker("");
  await box.json("run --boards 1 --out sample");
  const { plan, versions } = JSON.parse(box.read("sample/run.json"));
  plan.entrants[0].source = { kind: "program", command: "touch ran", cwd: box.folder };
  await redis
    .multi()
    .set("turneu:abc:notice", JSON.stringify({ version: versions.turneu, needsCode: false }))
    .sadd("turneu:runs", "abc")
    .exec();
  await new Queue("abc", { connection: redis, prefix: "turneu" }).add("batch", { plan });
  expect((await redis.blpop("turneu:abc:answers", 30))[1]).toContain("--allow-code");
  expect(box.list()).not.toContain("ran");
});

test("a worker killed in mid-batch, and one that leaves, lose nothing", async ({ box, cluster }) => {
  box.write("bot.js", SLOW);
  const [killed, leaving] = [await cluster.worker(), await cluster.worker()];
  const run = box.start(`${SLOW_RUN} --queue ${cluster.url} --out shared`);
  await written(box, 3000);
  const playing = new RegExp(`^${killed.child.pid} (\\d+)`, "m");
  await until(() => playing.test(box.read("players")), "the worker to play");
  killed.child.kill("SIGKILL");
  process.kill(Number(playing.exec(box.read("players"))[1]), "SIGKILL");
  leaving.child.kill("SIGINT");
  await cluster.worker();
  await expectAsLocal(box, run, cluster);
});

test("a batch delivered twice counts once, and few are in flight", async ({ box, cluster }) => {
  const { redis } = cluster;
  box.write("bot.js", SLOW);
  const run = box.start(`${SLOW_RUN} --queue ${cluster.url} --out shared`);
  await until(() => run.stderr.includes("waiting for a worker"), "the first batches");
  const [id] = await redis.smembers("turneu:runs");
  const queue = new Queue(id, { connection: redis, prefix: "turneu" });
  const jobs = await queue.getJobs();
  expect(jobs).toHaveLength(2);
  await cluster.worker();
  await written(box, 3000);
  for (const job of jobs) await queue.add("batch", job.data, { jobId: job.id });
  await run.done;
  expect(box.read("players").trim().split("\n").length).toBeGreaterThan(500);
  await expectAsLocal(box, run, cluster);
});

test("Redis may restart empty", async ({ box, cluster }) => {
  box.write("bot.js", SLOW);
  await cluster.worker();
  const run = box.start(`${SLOW_RUN} --queue ${cluster.url} --out shared`);
  await written(box, 3000);
  cluster.server.child.kill("SIGKILL");
  await cluster.server.done;
  await cluster.startRedis();
  await expectAsLocal(box, run, cluster);
});

test("a killed coordinator resumes", async ({ box, cluster }) => {
  box.write("bot.js", SLOW);
  await cluster.worker();
  const first = box.start(`${SLOW_RUN} --queue ${cluster.url} --out shared`);
  await written(box, 20_000);
  first.child.kill("SIGKILL");
  await first.done;
  await expectAsLocal(box, box.start(`run --resume shared --queue ${cluster.url}`), cluster);
});

test("a worker that learns late of a run's end leaves no key behind", async ({ box, cluster }) => {
  box.write("bot.js", SLOW);
  const late = await cluster.worker();
  const run = box.start(`${SLOW_RUN} --queue ${cluster.url} --out shared`);
  await written(box, 3000);
  // A frozen worker's check for stalled jobs is overdue when it wakes, and so runs before it hears of the end.
  const playing = Number(box.read("players").split(/\s/)[1]);
  process.kill(playing, "SIGSTOP");
  try {
    await cluster.worker();
    await expectAsLocal(box, run, cluster);
  } finally {
    process.kill(playing, "SIGCONT");
  }
  const next = box.start(`${SLOW_RUN} --queue ${cluster.url} --out next`);
  await until(() => late.stderr.match(/playing for a run/g).length > 1, "the late worker to join the next run");
  expect(await next.done).toMatchObject({ code: 0 });
  await expectNoKeys(cluster);
});

test("the next run removes what a dead one left, however much, and nothing of a live one", async ({ box, cluster }) => {
  const { redis } = cluster;
  await redis.mset(Array.from({ length: 9000 }, (_, job) => [`turneu:dead:batch-${job}`, "x"]).flat());
  await redis.mset("turneu:a11:notice", JSON.stringify({ host: "another machine" }), "turneu:a11:meta", "x");
  await redis.sadd("turneu:runs", "dead", "a11", "*");
  box.start(`run --queue ${cluster.url}`);
  await until(async () => !(await redis.sismember("turneu:runs", "dead")), "the dead run to go");
  await until(async () => !(await redis.sismember("turneu:runs", "*")), "the bad name to go");
  expect(await redis.keys("turneu:dead:*")).toEqual([]);
  expect(await redis.exists("turneu:a11:notice", "turneu:a11:meta")).toBe(2);
});

test("a batch that kills whoever plays it ends its run, and the worker lives on", async ({ box, cluster }) => {
  await cluster.worker();
  const bot = box.write("bot.js", ticketBot('process.kill(process.pid, "SIGKILL")'));
  const { code, stderr } = await box.turneu(`run ${bot} greedy --boards 1 --queue ${cluster.url}`);
  expect([code, stderr]).toEqual([3, expect.stringContaining("the batch with board 1 has killed its worker 3 times")]);
  expect((await box.json(`run --boards 2 --queue ${cluster.url}`)).games).toBe(12);
});

test("a worker replaces a process in which a bot is stuck", async ({ box, cluster, need }) => {
  need("ps");
  const worker = await cluster.worker();
  await box.shell("mkfifo pipe");
  box.write(
    "bot.js",
    ticketBot('writeFileSync("pid", String(process.pid)); readFileSync("pipe")', {
      top: 'import { readFileSync, writeFileSync } from "node:fs";',
    }),
  );
  expect(
    (await box.json(`run ./bot.js greedy --boards 1 --n 5 --k 1 --move-time 300ms --queue ${cluster.url}`)).faults,
  ).toMatchObject([{ count: 2 }]);
  await until(() => worker.stderr.includes("starting another"), "a new process");
  expect(isAlive(box.read("pid"))).toBe(false);
  expect((await box.json(`run --boards 2 --queue ${cluster.url}`)).games).toBe(12);
});

test("a Redis user who lacks a command is told so", async ({ box, cluster }) => {
  const lacking = async (command) => {
    await cluster.redis.acl("SETUSER", command, "on", ">word", "~*", "&*", "+@all", `-${command}`);
    return `--queue redis://${command}:word@127.0.0.1:${cluster.port}`;
  };
  for (const command of ["info", "eval"]) {
    for (const ours of ["worker", "run"])
      await box.refuses(`${ours} ${await lacking(command)}`, new RegExp(`^turneu: .*needs .*${command}.*\\n$`, "i"), {
        code: 3,
        ...OWN_PROCESS,
      });
  }
  await box.refuses(`worker ${await lacking("smembers")}`, /refuses what the queue needs.*smembers/, {
    code: 3,
    ...OWN_PROCESS,
  });
});

base("rediss:// names the server", async ({ box }) => {
  const server = createServer((socket) =>
    socket.once("data", (hello) => socket.end(() => server.emit("hello", hello))),
  );
  await once(server.listen(0, "localhost"), "listening");
  box.start(`run --queue rediss://localhost:${server.address().port}`);
  expect(String((await once(server, "hello"))[0])).toContain("localhost");
  server.close();
});

test("a wrong password or a closed port is exit 3, and a bad address exit 2", async ({ box, cluster }) => {
  const wrong = cluster.url.replace(PASSWORD, "guess");
  for (const command of ["run", "worker"]) {
    await box.refuses(
      `${command} --queue ${wrong}`,
      /^turneu: cannot use Redis at redis:\/\/127.0.0.1:\d+: the password is wrong or missing\n$/,
      { code: 3, ...OWN_PROCESS },
    );
    await box.refuses(`${command} --queue http://:guess@127.0.0.1`, /^(?!.*guess).*must look like/);
  }
  await box.refuses(`run greedy random ${wrong}`, /^(?!.*guess).*put --queue before it/);
  cluster.server.child.kill("SIGKILL");
  await cluster.server.done;
  await box.refuses(`run --queue ${cluster.url}`, /cannot use Redis .*ECONNREFUSED/, { code: 3, ...OWN_PROCESS });
});

base("rediss:// encrypts, and checks the certificate", async ({ box, need }) => {
  need("redis-server", "openssl");
  await box.shell(
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -subj /CN=test -addext subjectAltName=IP:127.0.0.1",
  );
  const port = await freePort();
  const server = box.spawn(
    "redis-server",
    `--port 0 --bind 127.0.0.1 --tls-port ${port} --tls-cert-file cert.pem --tls-key-file key.pem --tls-auth-clients no`.split(
      " ",
    ),
  );
  await until(() => server.stdout.includes("Ready"), "Redis");
  const queue = `--queue rediss://127.0.0.1:${port}`;
  await box.refuses(`run ${queue}`, /self.signed certificate/, { code: 3, ...OWN_PROCESS });
  const env = { NODE_EXTRA_CA_CERTS: box.path("cert.pem") };
  box.start(`worker ${queue}`, { env });
  expect((await box.json(`run --boards 3 ${queue}`, { env })).games).toBe(18);
});

test("a tuning on the queue is the same as here", async ({ box, cluster }) => {
  await cluster.worker();
  const command = "tune noisy --param p=0.0..1.0 --games 400 --n 5..20";
  await box.json(`${command} --out shared --queue ${cluster.url}`);
  await box.json(`${command} --out local`);
  expect(box.read("shared/candidates.csv")).toBe(box.read("local/candidates.csv"));
});

test("a league plays on the queue as it does here", async ({ box, cluster }) => {
  await cluster.worker();
  const program = box.write(
    "bot.sh",
    "while read -r line; do case $line in move*) echo L1;; *) echo ready;; esac; done",
  );
  for (const folder of ["shared", "local"])
    await box.json(["league", "add", folder, `cmd:sh ${program}`, box.write("bot.js", ticketBot("")), "random"]);
  await box.json(`league play shared --games 100 --queue ${cluster.url}`);
  await box.json("league play local --games 100");
  expect(box.timeless("shared")["games.csv"]).toBe(box.timeless("local")["games.csv"]);
});

test("dice, a search, three seats and a referee program play on the queue as they do here", async ({
  box,
  cluster,
}) => {
  await cluster.worker();
  const referee = `cmd:sh "${join(ROOT, "e2e/fixtures/referees/ranks.sh")}" {seed} {players}`;
  for (const run of [
    "run optimal mcts:rollouts=9 hold --game pig --goal 15 --time 10s".split(" "),
    "run hold:at=2..5 --game pig --goal 15 --players 3".split(" "),
    ["run", "cmd:echo $SIZE", "cmd:echo 1", "cmd:false", "--game", referee],
  ]) {
    await box.json([...run, "--boards", "12", "--force", "--out", "shared", "--queue", cluster.url]);
    await box.json([...run, "--boards", "12", "--force", "--out", "local"]);
    expect(box.timeless("shared")).toEqual(box.timeless("local"));
  }
});
