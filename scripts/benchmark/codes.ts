import assert from "node:assert";
import { interleaved, tournament } from "../timed-commands.ts";
import { atLeast, type Figure, memory, round } from "./figure.ts";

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

async function plainSeconds(): Promise<number> {
  const sample = CODES.filter((_, i) => i % 168 === 83);
  const began = performance.now();
  assert(sample.every((secret) => plainGame(secret) <= 7));
  return ((performance.now() - began) / 1000) * (CODES.length / sample.length);
}

async function allSecrets(command: string, total: number, worst: number) {
  const run = await tournament(`${command} --boards all --workers 2`.split(" "));
  assert.deepEqual([run.leaderboard[0].total_score, run.leaderboard[0].worst_score], [total, worst]);
  return run;
}

export default async function codes(): Promise<Figure[]> {
  const bulls = async () => (await allSecrets("minimax --game bulls-and-cows --leading-zero", 27_139, 7)).seconds;
  const [ours, plain] = await interleaved(3, bulls, plainSeconds);
  const optimum = await allSecrets("optimal --game mastermind", 5625, 6);
  const large = await allSecrets("minimax:opening=11223 --game mastermind --length 5 --colours 8", 183_775, 7);
  const seconds = (work: string, time: number, limit: number) => ({
    work,
    ours: `${round(time)} s`,
    baseline: "",
    result: "",
    target: `< ${limit} s`,
    holds: time < limit,
  });
  return [
    atLeast("Bulls and Cows, 5040 secrets", `${round(ours)} s`, `${round(plain)} s`, plain / ours, 100),
    seconds("Mastermind 4 × 6 optimum, 5625 guesses", optimum.seconds, 10),
    seconds("Mastermind 5 × 8, 183,775 guesses", large.seconds, 7.3),
    memory("memory of that", large.peakMb, 500),
  ];
}
