// The program that `--isolate` runs for a module: the line protocol in JSON, on descriptors 3 and 4.
import { writeSync } from "node:fs";
import { Socket } from "node:net";
import { createInterface } from "node:readline";
import { isInputError } from "../../games/input-error.ts";
import { describeThrown } from "../base/describe-thrown.ts";
import { BotFault, faultOf } from "../core/fault.ts";
import { loadStrategy } from "./load-strategy.ts";
import type { StrategyPlayer } from "./strategy-player.ts";

const [url, games] = JSON.parse(process.argv[2]) as Parameters<typeof loadStrategy>;
let player: StrategyPlayer;

async function answer(line: string): Promise<string> {
  const [, command, seed, json] = /^(\w+) (?:(\d+) )?(.*)$/s.exec(line) ?? [];
  if (command === "move") {
    const reply = await player.move(JSON.parse(json));
    // JSON would turn NaN into null, and the referee should quote what was really sent.
    return JSON.stringify({ reply }, (_, value) =>
      Number.isNaN(value) || typeof value === "bigint" ? `<${value}>` : value,
    );
  }
  if (command === "start") {
    await player.start(JSON.parse(json), { index: 0, seed: Number(seed) });
    return "ready";
  }
  if (command === "options") {
    player.prepare(JSON.parse(json));
    return "ready";
  }
  player = await loadStrategy(url, games);
  return `ready ${JSON.stringify(player.facts)}`;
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
