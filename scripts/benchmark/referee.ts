import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { interleaved, scratch, timed, tournament } from "../timed-commands.ts";
import type { Figure } from "./figure.ts";
import { atLeast, round } from "./figure.ts";

const BOARDS = 200;

/** Games a second with a referee that takes 50 ms, from the start of turneu to its end. */
export async function referee(): Promise<Figure[]> {
  writeFileSync(join(scratch, "referee.sh"), "sleep 0.05; echo 1; echo 2\n");
  const ours = async () =>
    (await tournament(["cmd:a", "cmd:b", "--game", "cmd:sh referee.sh", "--workers", "2", "--boards", String(BOARDS)]))
      .rate;
  async function bare(): Promise<number> {
    const began = performance.now();
    const loop = async () => {
      for (let seed = 0; seed < BOARDS; seed++)
        await timed("/bin/sh", ["-c", `sh referee.sh -p1 a -p2 b -d seed=${seed}`]);
    };
    await Promise.all([loop(), loop()]);
    return (2000 * BOARDS) / (performance.now() - began);
  }
  const [rate, baseline] = await interleaved(3, ours, bare);
  return [atLeast("games of a referee program", `${round(rate)}/s`, `${round(baseline)}/s`, rate / baseline, 0.9)];
}
