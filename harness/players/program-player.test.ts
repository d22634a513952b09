import { appendFileSync, closeSync, mkdtempSync, openSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { faultOf } from "../core/fault.ts";
import { Unwatched } from "../core/heartbeat.ts";
import { RestartGame } from "../core/player.ts";
import { TextDialect } from "./dialects.ts";
import { ProgramPlayer } from "./program-player.ts";

const SPELLING = { greetingText: () => "", setupText: String, viewText: String };
const TURN = { timeLeft: () => 99.9, lastWords: () => ["R2"], legalWords: () => ["L1", "R1"] };
const SEAT = { index: 1, players: 2, seed: 7, turn: TURN };
const NO_OPTIONS = {};
const ILLEGAL = { reason: "illegal", detail: "it sent L9" };

/**
 * Makes a player whose processes are fakes, with files in place of pipes. A test writes a process's answer before it
 * makes the call that reads it. A read without an answer finds the end of the file, which looks like a crash, so no
 * test can hang.
 */
function fakeProgram(greeting = "ready\n") {
  const folder = mkdtempSync(join(tmpdir(), "turneu-program-"));
  const processes = [];
  const supervisor = {
    async launch({ script }) {
      const id = processes.length + 1;
      const input = join(folder, `${id}.in`);
      const output = join(folder, `${id}.out`);
      writeFileSync(output, greeting);
      const pipes = { id, pid: process.pid, toChild: openSync(input, "w"), fromChild: openSync(output, "r") };
      processes.push({ script, input, output, pipes, isStopped: false });
      return pipes;
    },
    async stop(id) {
      processes[id - 1].isStopped = true;
      return { code: 3, signal: null, output: "last words" };
    },
  };
  onTestFinished(() => {
    for (const { pipes } of processes) {
      closeSync(pipes.toChild);
      closeSync(pipes.fromChild);
    }
    rmSync(folder, { recursive: true });
  });
  const player = new ProgramPlayer(
    { playerId: 1, heartbeat: new Unwatched(), supervisor, startUpMs: 60_000 },
    { script: "bot", args: [], privatePipes: false, label: "bot" },
    new TextDialect("tickets", SPELLING),
    ({ depth = "1" }) => `bot ${depth}`,
  );
  const say = (text) => appendFileSync(processes.at(-1).output, text);
  return {
    player,
    processes,
    received: () => readFileSync(processes.at(-1).input, "utf8").trimEnd().split("\n"),
    async start(answer = "ready\n") {
      await player.prepare(NO_OPTIONS);
      say(answer);
      player.start("board", SEAT);
    },
    move(answer) {
      say(answer);
      return player.move("view");
    },
  };
}

function faultFrom(call) {
  try {
    call();
  } catch (error) {
    return faultOf(error);
  }
  throw new Error("the call did not fail");
}

test("a program is greeted, may print a banner, and gives its name after ready", async () => {
  const bot = fakeProgram("Welcome!\nreadying the tables\nREADY  Deep Row 2\r\n");
  await bot.start();
  expect(bot.move(" L1 \n")).toBe("L1");
  expect(bot.received()).toEqual(["turneu 1 tickets", "start 7 board", "move view"]);
  expect(bot.player.facts).toEqual({ name: "Deep Row 2", hasEnd: false });
  expect(bot.player.takeOutput()).toBe("Welcome!\nreadying the tables\n");
  expect(bot.player.warning).toBeUndefined();
});

test("a program that ends without saying ready has crashed", async () => {
  const bot = fakeProgram("usage: bot FILE\n");
  await expect(bot.player.prepare(NO_OPTIONS)).rejects.toMatchObject({ fault: { reason: "crash" } });
});

test("comments and blank lines are not moves, and comments are kept as output", async () => {
  const bot = fakeProgram();
  await bot.start();
  expect(bot.move("# thinking\n\nL1\n# done\n")).toBe("L1");
  expect(bot.move("R1\n")).toBe("R1");
  expect(bot.player.takeOutput()).toBe("# thinking\n# done\n");
  expect(bot.player.takeOutput()).toBe("");
});

test("a program gets the extra lines that it wants", async () => {
  const bot = fakeProgram("want seat, legal\nWANT time last end\nready\n");
  await bot.start();
  bot.move("L1\n");
  bot.player.end([3, -4]);
  expect(bot.received().slice(1)).toEqual([
    "seat 1 2",
    "start 7 board",
    "time 99",
    "last R2",
    "legal L1 R1",
    "move view",
    "end 3 -4",
  ]);
  expect(bot.player.facts.hasEnd).toBe(true);
  expect(bot.player.warning).toBeUndefined();
});

test("a want line with an unknown word is ignored as a whole, with a warning", async () => {
  const bot = fakeProgram("want time coffee\nready\n");
  await bot.start();
  bot.move("L1\n");
  expect(bot.received().slice(1)).toEqual(["start 7 board", "move view"]);
  expect(bot.player.warning).toMatch(/^bot: it wants "coffee", so that line was ignored/);
});

test("an extra line that is there at the next move is a fault", async () => {
  const bot = fakeProgram();
  await bot.start();
  expect(bot.move("L1\nL2\n")).toBe("L1");
  expect(faultFrom(() => bot.move("R1\n"))).toMatchObject({
    reason: "illegal",
    detail: expect.stringMatching(/more than one line.*L2/),
  });
});

test("an extra line that shows only at the next game is a warning", async () => {
  const bot = fakeProgram();
  await bot.start("loading the board\nready\n");
  bot.move("L1\n");
  expect(bot.player.warning).toBeUndefined();
  await bot.player.finish(undefined);
  await bot.start("L2\nready\n");
  expect(bot.player.warning).toMatch(/^bot sent more lines than it was asked for, such as .*L2/);
  expect(bot.processes).toHaveLength(1);
});

test("a crash is reported with its exit code and output, and the next game has a new process", async () => {
  const bot = fakeProgram();
  await bot.start();
  const fault = await bot.player.finish(faultFrom(() => bot.move("")));
  expect(fault).toMatchObject({ reason: "crash", detail: "it exited with code 3", output: "last words" });
  await bot.start();
  expect(bot.move("L1\n")).toBe("L1");
  expect(bot.processes.map(({ isStopped }) => isStopped)).toEqual([true, false]);
  expect(bot.received()[0]).toBe("turneu 1 tickets");
});

test("new options restart the program only if they change its command", async () => {
  const { player, processes } = fakeProgram();
  await player.prepare({ depth: "2" });
  expect(player.prepare({ depth: "2" })).toBeUndefined();
  await player.prepare({ depth: "3" });
  expect(processes).toMatchObject([
    { script: "bot 2", isStopped: true },
    { script: "bot 3", isStopped: false },
  ]);
});

test("a process is kept after an illegal move, and what it had left to say raises no warning", async () => {
  const bot = fakeProgram();
  await bot.start();
  bot.move("L9\n");
  await bot.player.finish(ILLEGAL);
  await bot.start("I am lost\nready\n");
  expect(bot.move("L1\n")).toBe("L1");
  expect(bot.processes).toMatchObject([{ isStopped: false }]);
  expect(bot.player.warning).toBeUndefined();
});

test("a process that quits after an illegal move does not forfeit the next game too", async () => {
  const bot = fakeProgram();
  await bot.start();
  bot.move("L9\n");
  await bot.player.finish(ILLEGAL);
  await expect(bot.start("")).rejects.toBeInstanceOf(RestartGame);
  // The new process has made no illegal move, so its own crash does count.
  await expect(bot.start("")).rejects.toMatchObject({ fault: { reason: "crash" } });
  expect(bot.processes).toHaveLength(2);
});
