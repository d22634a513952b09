// Reads what a referee of several players has printed.

import { quoted } from "../../../games/input-error.ts";
import { counted } from "../../base/figures.ts";
import { BY_REFEREE } from "../../core/fault.ts";
import type { RefereeSettings } from "../../core/referee-options.ts";
import { findJson, resultOfJson } from "./json-result.ts";
import { DoubtfulOutput, dataFrom, FAILURE_SCORE, linesOf, numberFrom, type RefereeResult } from "./result.ts";

const LINES_SHOWN = 8;

const wordsOf = (line: string) => line.trim().split(/\s+/);

/** cg-brutaltester's form: a number for each seat, on lines that hold nothing else. */
function bareScores(lines: string[], players: number): number[] {
  const bare = lines.filter((line) => wordsOf(line).every((word) => numberFrom(word) !== undefined));
  const scores = bare.flatMap(wordsOf).map((word) => Number(word) + 0);
  if (scores.length < players) throw new Error(`it printed neither ${players} scores nor JSON with "ranks"`);
  if (scores.length === players) return scores;
  const shown = bare.slice(0, LINES_SHOWN).map((line) => `  ${line.trim().slice(0, 100)}\n`);
  throw new DoubtfulOutput(
    `it printed ${scores.length} bare numbers, and any ${players} of them could be the scores:\n${shown.join("")}` +
      String.raw`Say which with --result, a pattern whose first group is the next seat's score, such as '^\d+ (\d+) \d+$'. ` +
      "If those are ranks, add --best lowest",
  );
}

/** The first group of each line that matches. */
export function matchedScores(lines: string[], pattern: RegExp): number[] {
  return lines.flatMap((line) => {
    const match = pattern.exec(line) ?? pattern.exec(line.trim());
    if (!match) return [];
    const score = numberFrom(match[1]);
    if (score === undefined) throw new DoubtfulOutput(`--result finds no number in its line ${quoted(line)}`);
    return score;
  });
}

/**
 * Reads a game's result from what its referee printed, or throws an error that says what is amiss. With
 * `isForBrutaltester`, a score of -1 always means a crash, because that is the convention of that runner.
 */
export function readResult(printed: string, settings: RefereeSettings, isForBrutaltester = false): RefereeResult {
  const { players, result: pattern } = settings;
  const lines = linesOf(printed);
  const seeds = lines.flatMap((line) => /^\s*seed\s*[=:]\s*([\w-]+)\s*$/i.exec(line)?.[1] ?? []);
  const data = dataFrom(
    seeds.map((value) => ({ name: "seed", value })),
    players,
  );
  const games = pattern ? undefined : findJson(lines.join("\n"));
  if (games) {
    const result = resultOfJson(games, settings);
    return { ...result, data: { ...result.data, seed: result.data.seed ?? data.seed } };
  }
  const scores = pattern ? matchedScores(lines, pattern) : bareScores(lines, players);
  if (scores.length !== players) {
    throw new Error(`--result matches ${counted(scores.length, "line")}, and there are ${players} seats`);
  }
  const detail = `the referee blames it, with the scores ${scores.join(" ")}`;
  // From other referees, scores that sum to 0, such as 1 and -1, are a plain win and loss.
  const isZeroSum = !isForBrutaltester && scores.reduce((sum, score) => sum + score) === 0;
  return {
    scores,
    faults: scores.map((score) =>
      score === FAILURE_SCORE && !isZeroSum ? { reason: "crash", detail, rule: BY_REFEREE } : undefined,
    ),
    data,
  };
}
