// Measures the code that plays every user's game, against an earlier release and against the game's own functions.

import assert from "node:assert";
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { outcomeAt } from "../../games/chance.ts";
import dilemma, { type Move, type State } from "../../games/prisoners-dilemma.ts";
import { seededRandom } from "../../games/random.ts";
import titForTat from "../../strategies/prisoners-dilemma/tit-for-tat.ts";
import winStayLoseShift from "../../strategies/prisoners-dilemma/win-stay-lose-shift.ts";
import { interleaved, ROOT, scratch, timed, tournament } from "../timed-commands.ts";
import { atLeast, atMost, type Figure, notMeasured, round } from "./figure.ts";

/** The last release before the general path was tuned. */
const RELEASE = "01b6773";
const NOISY = "--game prisoners-dilemma --noise 0.05 --seed 1";
const CLASSICS = "always-cooperate always-defect grudger win-stay-lose-shift tit-for-tat";
const BARE_BOARDS = 3000;

/** Returns that release's command, or undefined in a copy of the project that lacks its history. */
async function buildRelease(): Promise<string | undefined> {
  const folder = join(scratch, "release");
  const { code } = await timed("git", ["-C", ROOT, "archive", "--output", `${folder}.tar`, RELEASE], [0, 128]);
  if (code !== 0) return undefined;
  mkdirSync(folder);
  await timed("tar", ["-xf", `${folder}.tar`, "-C", folder]);
  // Installing it builds it too.
  await timed("npm", ["ci", "--include=dev", "--prefix", folder]);
  return join(folder, "dist/bundles/cli.cjs");
}

const run = (flags: string, cli?: string) => tournament(flags.split(" "), { cli });

/** Returns games a second on two workers. A run of one board is subtracted, to leave out start-up and solving Pig. */
async function playingRate(flags: string, boards: number, cli?: string): Promise<number> {
  const startUp = await run(`${flags} --workers 2 --boards 1`, cli);
  const { games, seconds } = await run(`${flags} --workers 2 --boards ${boards}`, cli);
  return games / (seconds - startUp.seconds);
}

async function againstRelease(work: string, flags: string, boards: number, cli: string, must: number) {
  const [ours, old] = await interleaved(
    3,
    () => playingRate(flags, boards),
    () => playingRate(flags, boards, cli),
  );
  return atLeast(work, `${round(ours)}/s`, `${round(old)}/s at ${RELEASE}`, ours / old, must);
}

/** Returns the microseconds that a game takes when only its own functions and those of the two bots are called. */
async function bareGame(): Promise<number> {
  const options = { rounds: 200, noise: 0.05, players: 2 };
  const { start, turn, play, score } = dilemma;
  const { chance, view } = dilemma.withOptions(options);
  assert(chance && view);
  const random = seededRandom(1);
  const first = titForTat.start(options, { random, options: {} as never, seat: 0, players: 2 });
  const second = winStayLoseShift.start();
  const began = performance.now();
  for (let game = 0; game < 2 * BARE_BOARDS; game++) {
    let state: State = start(options);
    for (let who = turn(state); who !== null; who = turn(state)) {
      if (who === "chance") {
        const outcomes = chance(state);
        state = play(state, outcomes[outcomeAt(outcomes, random())][0]);
      } else {
        state = play(state, [first(view(state)) as Move, second(view(state))]);
      }
    }
    assert(score(state, 0) + score(state, 1) >= 2 * options.rounds);
  }
  return (1000 * (performance.now() - began)) / (2 * BARE_BOARDS);
}

async function refereedGame(): Promise<number> {
  const flags = `tit-for-tat win-stay-lose-shift ${NOISY} --workers 1`;
  const startUp = await run(`${flags} --boards 1`);
  const { games, seconds } = await run(`${flags} --boards ${BARE_BOARDS}`);
  return (1e6 * (seconds - startUp.seconds)) / games;
}

async function secondPigRun(): Promise<Figure> {
  const pig = async () => (await run("hold keep-pace --game pig --boards 10")).seconds;
  await pig();
  const [ours, tickets] = await interleaved(7, pig, async () => (await run("--boards 1")).seconds);
  return atMost("a second short run of Pig", `${round(ours)} s`, `${round(tickets)} s of tickets`, ours / tickets, 3);
}

export async function generalPath(): Promise<Figure[]> {
  const [ours, bare] = await interleaved(5, refereedGame, bareGame);
  const figures = [
    atMost("chance, simultaneous moves and a view", `${round(ours)} µs`, `${round(bare)} µs`, ours / bare, 4.5),
    await secondPigRun(),
  ];
  const release = await buildRelease();
  if (!release) return [...figures, notMeasured("against the earlier release", `the commit ${RELEASE}`)];
  figures.push(await againstRelease("the noisy dilemma", `${CLASSICS} ${NOISY}`, 600, release, 2.5));
  // `secondPigRun` has left Pig solved in the cache. Otherwise only the run of one board would pay for solving it.
  figures.push(await againstRelease("Pig's default tournament", "--game pig --seed 1", 3000, release, 1.5));
  return figures;
}
