// `npm run gate-trials -- [TRIALS] [PART...]`: how often the regression checks are right. Exits with 1 on a miss.

import { lossBisection, renameTrial, slowdownBisection } from "./bisect-trials.ts";
import { profileTrials } from "./profile-trials.ts";
import { speedTrials } from "./speed-trials.ts";
import { strengthTrials } from "./strength-trials.ts";

const PARTS: Record<string, (trials: number) => Promise<boolean>> = {
  strength: strengthTrials,
  speed: speedTrials,
  profile: profileTrials,
  "bisect-speed": slowdownBisection,
  "bisect-strength": lossBisection,
  rename: renameTrial,
};

const [trials = "20", ...named] = process.argv.slice(2);
if (!(Number(trials) > 0) || !named.every((name) => Object.hasOwn(PARTS, name))) {
  console.error(`Give a number of trials, and then any of ${Object.keys(PARTS).join(", ")}.`);
  process.exit(2);
}

const results: boolean[] = [];
for (const name of named.length > 0 ? named : Object.keys(PARTS)) results.push(await PARTS[name](Number(trials)));
process.exit(results.every(Boolean) ? 0 : 1);
