import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { describe, expect } from "vitest";
import { isAlive, OWN_PROCESS, test, ticketBot, until } from "./sandbox.ts";

describe("a module inside a native call that never returns", () => {
  /** Opening a named pipe waits for a writer. */
  const blocked = (call) =>
    ticketBot(`writeFileSync("began", ""); return ${call}("pipe")`, {
      top: 'import { readFileSync, writeFileSync } from "node:fs"; import { readFile } from "node:fs/promises";',
    });

  test("does not keep the command from its exit code", async ({ box }) => {
    box.bring("reads-stdin.mjs");
    const { code, stdout } = await box.shell(
      "mkfifo pipe; exec 3<> pipe; turneu run ./reads-stdin.mjs random --boards 1 --move-time 300ms --json <&3",
    );
    expect([code, JSON.parse(stdout).faults[0].reason]).toEqual([0, "timeout"]);
    expect(box.list(".tmp")).toEqual([]);
  });

  test.for(["readFileSync", "readFile"])("does not outlast Ctrl-C (%s)", async (call, { box }) => {
    await box.shell("mkfifo pipe");
    const run = box.start(`run ${box.write("bot.js", blocked(call))} random --move-time 1h`);
    await until(() => existsSync(box.path("began")), "the first move");
    run.child.kill("SIGINT");
    await sleep(1100);
    run.child.kill("SIGINT");
    // Before Node 22.15, only a kill gets past an asynchronous call.
    expect((await run.done).code ?? run.child.signalCode).toBe(
      call === "readFile" && !process.execve ? "SIGKILL" : 130,
    );
  });
});

test("an error from a late timer is a forfeit", async ({ box }) => {
  box.bring("late-timer.mjs");
  expect((await box.json("run ./late-timer.mjs greedy --boards 5", OWN_PROCESS)).faults).toMatchObject([
    { strategy: "late-timer", count: 10 },
  ]);
});

test("a memory limit leaves Node room to start, or says that it does not", async ({ box }) => {
  const bot = box.write("bot.js", ticketBot(""));
  box.write(
    "program.js",
    'require("readline").createInterface(process.stdin).on("line", (line) => console.log(line[0] === "m" ? "L1" : "ready"));',
  );
  expect(
    (
      await box.json([
        "run",
        bot,
        `cmd:${process.execPath} program.js`,
        ..."--boards 2 --isolate --memory 256MB".split(" "),
      ])
    ).faults,
  ).toEqual([]);
  const referee = `cmd:sh -c {p1} </dev/null && sh -c {p2} </dev/null && echo 2 1 # {seed}`;
  const programs = ["a=cmd:node program.js", "b=cmd:node program.js"];
  const refereed = await box.json(["run", ...programs, "--game", referee, ..."--boards 1 --memory 256MB".split(" ")]);
  expect([refereed.games, refereed.faults]).toEqual([2, []]);
  await box.refuses(
    `run ${bot} greedy --isolate --memory 2MB`,
    /^turneu: .* cannot start: .*it may need more than --memory 2MB\n$/,
  );
});

describe("a module that changes what all share", () => {
  test("may add to prototypes", async ({ box }) => {
    box.bring("extends-prototypes.mjs", "four.mjs");
    await box.json("run bot=./extends-prototypes.mjs random --boards 20 --out extended", OWN_PROCESS);
    await box.json(`run bot=${box.write("plain.js", ticketBot(""))} random --boards 20 --out plain`);
    expect(box.timeless("extended")).toEqual(box.timeless("plain"));
    box.write(
      "four-bot.mjs",
      'import "./extends-prototypes.mjs"; export default { start: () => ({ columns }) => columns.findIndex((column) => column.length < 6) };',
    );
    expect((await box.json("run ./four-bot.mjs random --game ./four.mjs --boards 5", OWN_PROCESS)).faults).toEqual([]);
  });

  test.for(["top", "setUp"])("may replace a function only when isolated (%s)", async (where, { box }) => {
    const command = `run ${box.write("bot.js", ticketBot("", { [where]: "Math.floor = () => 0;" }))} random --boards 3`;
    expect(await box.turneu(command)).toMatchObject({
      code: 2,
      stderr: expect.stringMatching(/bot replaces Math.floor.*--isolate/),
    });
    expect((await box.json(`${command} --isolate`)).faults).toEqual([]);
  });

  test("is told the way out when it uses up the file descriptors, or much memory", async ({ box }) => {
    box.write("leak.js", ticketBot('for (;;) openSync("leak.js")', { top: 'import { openSync } from "node:fs";' }));
    const { stdout, stderr } = await box.shell("ulimit -n 200; turneu run ./leak.js random --boards 3");
    expect(stdout + stderr).toMatch(/ulimit -n.*--isolate/);
    box.write(
      "hoard.js",
      ticketBot("", {
        top: "let kept;",
        setUp:
          "kept ??= Buffer.alloc(1.1 * 2 ** 30, 1); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 200);",
      }),
    );
    expect((await box.turneu("run ./hoard.js random --boards 1 --move-time 1min")).stderr).toMatch(
      /grown to \d+MB, with hoard inside.*--isolate --memory/,
    );
  });
});

test("a program that is thinking does not outlive kill -9", async ({ box, need }) => {
  need("ps");
  box.write(
    "bot.sh",
    "while read -r word rest; do [ $word = move ] && { setsid sleep 100 & echo $$ $! > pids; while :; do sleep 1; done; }; echo ready; done",
  );
  const run = box.start(["run", "cmd:sh bot.sh", "greedy", "--workers", "1", "--move-time", "1h"]);
  await until(() => existsSync(box.path("pids")) && box.read("pids") !== "", "the first move");
  run.child.kill("SIGKILL");
  await until(() => !box.read("pids").trim().split(" ").some(isAlive), "the bot to end", 10);
});

test("a second line for one move is never played in silence", async ({ box }) => {
  const program = (answer) => [
    "run",
    `two=cmd:while read -r word rest; do [ $word = move ] && { ${answer}; } || echo ready; done`,
    "greedy",
    ..."--boards 2 --n 6 --k 1 --workers 1".split(" "),
  ];
  expect((await box.json(program("printf 'L1\\nR1\\n'"))).faults).toMatchObject([
    { count: 4, detail: expect.stringMatching(/more than one line.*"R1"/) },
  ]);
  const late = await box.turneu(program("echo L1; sleep 0.05; echo R1; sleep 0.05"));
  expect(late.stderr + late.stdout).toMatch(/more lines than it was asked for|more than one line/);
  expect(await box.turneu(program("printf 'L1\\n\\n# sure\\n'"))).toMatchObject({
    stderr: "",
    stdout: expect.not.stringContaining("forfeit"),
  });
});
