import assert from "node:assert";
import { once } from "node:events";
import { appendFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { between, seededRandom } from "../../games/random.ts";
import { FAMILIES } from "../../games/tickets/families.ts";
import { background, CLI, scratch, tournament } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atMost, memory, round, within } from "./figure.ts";

const MB = 2 ** 20;
const LIMIT_MB = 600;
const random = seededRandom(1);
const tickets = () => FAMILIES.full.make(random, 100, 1);
/** Most words are long, so that those of five letters stay within their own limit. */
const word = () =>
  Array.from({ length: random() < 0.07 ? 5 : between(random, 6, 12) }, () =>
    String.fromCharCode(between(random, 97, 122)),
  ).join("");
const boardsFlags = (file: string) => ["--boards-file", file];

const INPUTS = [
  { work: "boards as CSV", mb: 255, head: "k,tickets\n", line: () => `3,"[${tickets()}]"\n`, flags: boardsFlags },
  {
    work: "boards as JSON",
    mb: 255,
    head: "[",
    line: () => `{"k":3,"tickets":[${tickets()}]},`,
    tail: '{"k":1,"tickets":[1]}]',
    flags: boardsFlags,
  },
  { work: "tiny boards", mb: 255, line: () => "1 1\n5\n", flags: boardsFlags },
  {
    work: "a word list",
    mb: 63,
    line: () => `${word()}\n`,
    flags: (file: string) => ["consistent", "--game", "words", "--words", file],
  },
];

function write({ head = "", line, tail = "" }: (typeof INPUTS)[number], mb: number): string {
  const file = join(scratch, "input.txt");
  writeFileSync(file, head);
  for (let size = 0; size < mb * MB; ) {
    const piece = Array.from({ length: 1000 }, line).join("");
    appendFileSync(file, piece);
    size += piece.length;
  }
  appendFileSync(file, tail);
  return file;
}

/** Presses Ctrl-C while a run reads its input, and returns the seconds that the run then takes to exit. */
async function interruption(args: string[]): Promise<number> {
  const child = background(process.execPath, [CLI, "run", ...args]);
  await sleep(1000);
  assert.equal(child.exitCode, null, "the run ended before it could be interrupted");
  const began = performance.now();
  child.kill("SIGINT");
  await once(child, "exit");
  return (performance.now() - began) / 1000;
}

/** Measures each kind of input at its limit, against a tenth of that. */
export async function limits(): Promise<Figure[]> {
  const figures: Figure[] = [];
  for (const input of INPUTS) {
    const argsFor = (mb: number) => [...input.flags(write(input, mb)), "--boards", "10", "--workers", "2"];
    const small = await tournament(argsFor(input.mb / 10));
    const args = argsFor(input.mb);
    const [large, seconds] = [await tournament(args), await interruption(args)];
    figures.push(
      atMost(
        `${input.work}, ${input.mb} MB against a tenth`,
        `${round(large.seconds)} s`,
        `${round(small.seconds)} s`,
        large.seconds / small.seconds,
        12,
      ),
      memory("its memory", large.peakMb, LIMIT_MB),
      within("its Ctrl-C", seconds, 1),
    );
  }
  const crowd = await tournament(["mcts:rollouts=1..200", "--n", "4", "--boards", "3", "--workers", "2"]);
  return [...figures, memory("200 entrants", crowd.peakMb, LIMIT_MB)];
}
