// `npm run gate -- [REVISION]`: is the working tree slower or weaker than a git revision (by default HEAD)?
// It gates the solver and the built-ins through `turneu bench`, and a whole tournament by the same rule.

import { mkdirSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { fixed } from "../harness/base/figures.ts";
import { judgeSpeed, sampleUntilClear } from "../harness/commands/bench/verdict.ts";
import { workload } from "./benchmark/tournament.ts";
import { CLI, node, ROOT, scratch, timed } from "./timed-commands.ts";

const THRESHOLD = 0.1;
const TOURNAMENT_MS = 120_000;

const revision = process.argv[2] ?? "HEAD";
const old = join(scratch, "old");
console.error(`Building ${revision}...`);
mkdirSync(old);
await timed("git", ["-C", ROOT, "archive", "--output", join(scratch, "old.tar"), "--end-of-options", revision]).catch(
  () => {
    console.error(`${revision} is not a revision of this repository.`);
    process.exit(2);
  },
);
await timed("tar", ["-xf", "old.tar", "-C", old]);
const lockOf = (root: string) => readFileSync(join(root, "package-lock.json"), "utf8");
if (lockOf(old) === lockOf(ROOT)) symlinkSync(join(ROOT, "node_modules"), join(old, "node_modules"));
await node([join(old, "scripts/ready.mjs")]);
// Both versions start as their installed commands do, so that neither pays for an extra module on the way.
const oldCli = join(old, JSON.parse(readFileSync(join(old, "package.json"), "utf8")).bin.turneu);

console.error("Timing the solver and the built-ins...");
await node([oldCli, "bench", "--save", "baseline"]);
const bench = await node([CLI, "bench", "--against", "baseline"], [0, 1]);
console.log(bench.stdout.replace(/\nResults: .*\n/, ""));

console.error("Timing whole tournaments...");
async function seconds(cli: string): Promise<number> {
  const finished = await node([cli, "run", ...workload(20_000), "--out", "run"]);
  rmSync(join(scratch, "run"), { recursive: true });
  return finished.seconds;
}
const began = performance.now();
const ratios: number[] = [];
const round = async () => {
  // Old, new, new, old: a steady drift in the machine's speed cancels out.
  const times = [await seconds(oldCli), await seconds(CLI), await seconds(CLI), await seconds(oldCli)];
  ratios.push((times[1] + times[2]) / (times[0] + times[3]));
  return [judgeSpeed(ratios, THRESHOLD)];
};
const hasTime = () => performance.now() - began < TOURNAMENT_MS;
const speed = await sampleUntilClear(round, { threshold: THRESHOLD, hasTime, hasOvertime: hasTime });
const { ratio } = judgeSpeed(ratios, THRESHOLD);
console.log(
  `A whole tournament takes ${fixed(ratio.value, 2)}× its old time (99% interval ${fixed(ratio.low, 2)} to ${fixed(ratio.high, 2)}): ${speed}.`,
);
process.exit(bench.code === 1 || speed !== "ok" ? 1 : 0);
