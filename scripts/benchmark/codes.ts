import assert from "node:assert";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { dictionary } from "../../games/codes/dictionaries.ts";
import { seededRandom, shuffle } from "../../games/random.ts";
import { CLI, interleaved, node, scratch, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, forRecord, memory, round, within } from "./figure.ts";

const CODES = Array.from({ length: 10_000 }, (_, code) => [...String(code).padStart(4, "0")].map(Number))
  .filter((digits) => new Set(digits).size === 4)
  .map((digits) => ({ digits, set: digits.reduce((bits, digit) => bits | (1 << digit), 0) }));
type Code = (typeof CODES)[number];

function answer(guess: Code, secret: Code): number {
  let score = 0;
  for (let place = 0; place < 4; place++) {
    score += guess.digits[place] === secret.digits[place] ? 5 : (secret.set >> guess.digits[place]) & 1;
  }
  return score;
}

/** Minimax that thinks afresh in each game. It is spared the first guess, where all guesses are alike. */
function plainGame(secret: Code): number {
  const sizes = new Int32Array(21);
  let candidates = CODES;
  for (let guess = CODES[0], guesses = 1; ; guesses++) {
    if (guess === secret) return guesses;
    const [asked, heard] = [guess, answer(guess, secret)];
    candidates = candidates.filter((code) => answer(asked, code) === heard);
    const possible = new Set(candidates);
    let least = Infinity;
    for (const code of CODES) {
      sizes.fill(0);
      let largest = 0;
      for (const candidate of candidates) largest = Math.max(largest, ++sizes[answer(code, candidate)]);
      const cost = 2 * largest - Number(possible.has(code));
      if (cost < least) [least, guess] = [cost, code];
    }
  }
}

/** Estimates the seconds that `plainGame` takes for all secrets, from 30 of them. */
async function plainSeconds(): Promise<number> {
  const sample = CODES.filter((_, i) => i % 168 === 83);
  const began = performance.now();
  assert(sample.every((secret) => plainGame(secret) <= 7));
  return ((performance.now() - began) / 1000) * (CODES.length / sample.length);
}

/** The seconds of a whole command on all secrets, whose total and worst case are checked. */
const allSecrets =
  (command: string, expected?: [total: number, worst: number], workers = 2, out = "codes") =>
  async () => {
    const flags = `run ${command} --boards all --workers ${workers} --out ${out} --force --json`;
    const { seconds, stdout } = await node([CLI, ...flags.split(" ")]);
    const [{ total_score, worst_score, forfeits }] = JSON.parse(stdout).leaderboard;
    assert.equal(forfeits, 0);
    if (expected) assert.deepEqual([total_score, worst_score], expected);
    return seconds;
  };

/** Lists as long as the real game's. The dictionary has too few words, so beginnings of longer ones fill the guesses. */
function wordleLists(): string {
  const all = dictionary("en").filter((word) => /^[a-z]{5,}$/.test(word));
  const words = shuffle(seededRandom(1), [...new Set(all.filter(({ length }) => length === 5))]);
  const guesses = [...new Set([...words, ...all.map((word) => word.slice(0, 5))])].slice(0, 12_972);
  assert.equal(guesses.length, 12_972);
  writeFileSync(join(scratch, "secrets.txt"), words.slice(0, 2315).join("\n"));
  writeFileSync(join(scratch, "guesses.txt"), guesses.join("\n"));
  return "--game wordle --words secrets.txt --guesses guesses.txt";
}

const LARGE = "minimax:opening=11223 --game mastermind --length 5 --colours 8";

/** The C++ times are those of one thread of widmaN/mastermind-strategy on this kind of machine. */
const againstCpp = (work: string, seconds: number, cpp: number, least = 1) =>
  atLeast(work, `${round(seconds)} s`, `${cpp} s in C++`, cpp / seconds, least);

export async function codes(): Promise<Figure[]> {
  const lists = wordleLists();
  const [ours, plain] = await interleaved(
    3,
    allSecrets("minimax --game bulls-and-cows --leading-zero", [27_139, 7]),
    plainSeconds,
  );
  const largeAlone = (out?: string) => allSecrets(LARGE, [183_775, 7], 1, out);
  const twoAtOnce = async () => Math.max(...(await Promise.all([largeAlone("a")(), largeAlone("b")()])));
  const [optimum, startUp, unthinking, two, one, twice, wordle, opening] = await interleaved(
    9,
    allSecrets("optimal --game mastermind", [5625, 6]),
    allSecrets("consistent --game mastermind --length 2 --colours 4"),
    allSecrets("consistent --game mastermind", [7471, 9]),
    allSecrets(LARGE, [183_775, 7]),
    largeAlone(),
    twoAtOnce,
    allSecrets(`entropy ${lists}`),
    allSecrets(`optimal:opening=slate ${lists}`),
  );
  return [
    atLeast("Bulls and Cows, minimax", `${round(ours)} s`, `${round(plain)} s`, plain / ours, 100),
    againstCpp("4 × 6 optimal, less start-up", optimum - startUp, 0.26, 0.5),
    forRecord(againstCpp("  less a run of consistent", optimum - unthinking, 0.26)),
    atLeast("5 × 8 minimax, 2 workers", `${round(two)} s`, `${round(one)} s on 1`, one / two, 1.1),
    forRecord(atLeast("  two whole runs at once", `${round(twice)} s`, `2 × ${round(one)} s`, (2 * one) / twice, 0)),
    memory("  its memory", (await tournament(`${LARGE} --boards all --workers 2`.split(" "))).peakMb, 500),
    within("Wordle, entropy", wordle, 5),
    within("Wordle, optimal after slate", opening, 5),
  ];
}

/** Measures the searches that are too slow for the nine rounds of `codes`. */
export async function optima(): Promise<Figure[]> {
  const [seven, bulls, alone] = await interleaved(
    3,
    allSecrets("optimal --game mastermind --colours 7", [11_228, 6]),
    allSecrets("optimal --game bulls-and-cows --leading-zero", [26_274, 7]),
    allSecrets("optimal --game bulls-and-cows --leading-zero", [26_274, 7], 1),
  );
  const larger = "minimax:opening=11223 --game mastermind --length 5 --colours 10";
  const [two, one] = await interleaved(3, allSecrets(larger), allSecrets(larger, undefined, 1));
  return [
    forRecord(atLeast("5 × 10 minimax, 2 workers", `${round(two)} s`, `${round(one)} s on 1`, one / two, 0)),
    againstCpp("4 × 7 optimal", seven, 39),
    againstCpp("Bulls and Cows optimal, 5040 secrets", bulls, 225),
    forRecord(atLeast("  2 workers against 1", `${round(bulls)} s`, `${round(alone)} s`, alone / bulls, 0)),
    within("Bulls and Cows optimal, 4536 secrets", await allSecrets("optimal --game bulls-and-cows")(), 225),
  ];
}
