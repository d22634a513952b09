import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { interleaved, scratch, timed, tournament } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, round } from "./figure.ts";

const GAMES = 400;

/** Games a second when the same commands are started two at a time, with nothing else. */
async function bareRate(commandFor: (seed: number) => string): Promise<number> {
  const began = performance.now();
  const loop = async () => {
    for (let seed = 0; seed < GAMES / 2; seed++) await timed("/bin/sh", ["-c", commandFor(seed)]);
  };
  await Promise.all([loop(), loop()]);
  return (1000 * GAMES) / (performance.now() - began);
}

async function againstBareLoop(work: string, game: string, commandFor: (seed: number) => string): Promise<Figure> {
  const args = ["cmd:a", "cmd:b", "--game", `cmd:${game}`, "--workers", "2", "--boards", String(GAMES / 2)];
  const ours = async () => (await tournament(args)).rate;
  const [rate, baseline] = await interleaved(3, ours, () => bareRate(commandFor));
  return atLeast(work, `${round(rate)}/s`, `${round(baseline)}/s`, rate / baseline, 0.9);
}

/** With a referee and a tester that take 50 ms, from the start of turneu to its end. */
export async function referee(): Promise<Figure[]> {
  writeFileSync(join(scratch, "referee.sh"), "sleep 0.05; echo 1; echo 2\n");
  writeFileSync(join(scratch, "tester.sh"), "sleep 0.05; echo Score = $2\n");
  return [
    await againstBareLoop(
      "games of a referee program",
      "sh referee.sh",
      (seed) => `sh referee.sh -p1 a -p2 b -d seed=${seed}`,
    ),
    await againstBareLoop("cases of a tester", "sh tester.sh {p1} {seed}", (seed) => `sh tester.sh a ${seed}`),
  ];
}
