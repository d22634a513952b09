// The program that `--isolate` runs for a module: the line protocol in JSON, on descriptors 3 and 4.

import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { isInputError } from "../../games/input-error.ts";
import { describeThrown } from "../base/describe-thrown.ts";
import { readWhenReady } from "../base/read-file.ts";
import { BotFault, faultOf } from "../core/fault.ts";
import type { TurnInfo } from "../core/turn-info.ts";
import { ToldTurn } from "../core/turn-info.ts";
import type { Question } from "./dialects.ts";
import { loadStrategy } from "./load-strategy.ts";
import type { StrategyPlayer } from "./strategy-player.ts";

const [url, games] = JSON.parse(process.argv[2]) as Parameters<typeof loadStrategy>;
let player: StrategyPlayer;
/** Whether a move is due. At any other time the other end is not listening. */
let isToMove = false;
/** When the move's time runs out, once that has been asked. */
let deadline: number | undefined;

/** Waits for the answer there and then, since the module expects a value and no promise. */
function ask<Answer>(question: Question): Answer | undefined {
  if (!isToMove) return undefined;
  writeSync(4, `?${question}\n`);
  const chunks: Buffer[] = [];
  while (chunks.at(-1)?.at(-1) !== 10) {
    const chunk = Buffer.allocUnsafe(4000);
    const count = readWhenReady(3, chunk, 0.02);
    if (count === 0) process.exit();
    chunks.push(chunk.subarray(0, count));
  }
  return (JSON.parse(Buffer.concat(chunks).toString()) as { answer?: Answer }).answer;
}

const told = new ToldTurn({ limitMs: 0, leftMs: () => 0 });
const turn: TurnInfo = {
  ...told,
  timeLeft() {
    deadline ??= performance.now() + (ask<number>("timeLeft") ?? 0);
    return Math.max(0, deadline - performance.now());
  },
  clocks: () => ask("clocks"),
  lastMove: () => ask("lastMove"),
  legal: () => (isToMove ? ask("legal") : []),
};

async function move(view: unknown): Promise<string> {
  isToMove = true;
  deadline = undefined;
  try {
    // JSON would turn NaN into null, and the referee should quote what was really sent.
    return JSON.stringify({ reply: await player.move(view) }, (_, value) =>
      Number.isNaN(value) || typeof value === "bigint" ? `<${value}>` : value,
    );
  } finally {
    isToMove = false;
    const numbers = told.takeNumbers();
    if (numbers) writeSync(4, `=${JSON.stringify(numbers)}\n`);
  }
}

async function answer(line: string): Promise<string> {
  if (line === "load") {
    player = await loadStrategy(url, games);
    return `ready ${JSON.stringify(player.facts)}`;
  }
  const command = line.slice(0, line.indexOf(" "));
  const value = JSON.parse(line.slice(command.length));
  if (command === "move") return move(value);
  if (command === "start") await player.start(value.setup, { ...value.seat, turn });
  else if (command === "end") await player.end(value);
  else {
    player.prepare(value);
    await player.checkOptions();
  }
  return "ready";
}

function complaint(error: unknown): string {
  return `!${JSON.stringify(isInputError(error) ? error.message : faultOf(error).detail)}`;
}

process.on("uncaughtException", (error) => {
  writeSync(4, `${complaint(new BotFault("crash", `a callback threw ${describeThrown(error)}`))}\n`);
  process.exit(1);
});

createInterface({ input: new Socket({ fd: 3, writable: false }) })
  .on("line", async (line) => writeSync(4, `${await answer(line).catch(complaint)}\n`))
  .on("close", () => process.exit());
