// Tells code that has changed from code that merely does not repeat itself.

import { now } from "../core/clock.ts";
import type { PlayedGame } from "./trial.ts";

/** Code that only has randomness of its own is taken for changed code this seldom, at most. */
const FALSE_ALARMS = 0.002;
/** The games are played again for no longer than this, to make sure. */
const MAX_MS = 30_000;

/** How a game went. Where not all moves are known, the rest do not count. */
export interface Outcome {
  moves: string[];
  scores: number[] | undefined;
}

export interface Difference {
  index: number;
  how: string;
}

/** A timeout says more about the machine than about the code, so such a game has no outcome. */
export function outcomeOf({ moves, scores, fault }: PlayedGame): Outcome | undefined {
  return fault?.reason === "timeout" ? undefined : { moves, scores: fault ? undefined : scores };
}

const scoresText = ({ scores }: Outcome) =>
  scores?.map((score) => Number(score.toPrecision(9))).join(" to ") ?? "a forfeit";

function howDifferent(before: Outcome | undefined, after: Outcome | undefined): string | undefined {
  if (!before || !after) return undefined;
  const at = before.moves.findIndex((move, i) => i < after.moves.length && move !== after.moves[i]);
  if (at >= 0) return `move ${at + 1} is ${after.moves[at]} instead of ${before.moves[at]}`;
  return scoresText(before) === scoresText(after)
    ? undefined
    : `the result is ${scoresText(after)} instead of ${scoresText(before)}`;
}

/**
 * The games that now go differently, if that shows a change. Unchanged code with randomness of its own would differ between
 * repeats too, so a change is reported only once enough repeats agree, or as many as there was time for. The result is
 * undefined if a repeat differs, since then nothing can be told.
 */
export async function differencesBetween(
  before: (Outcome | undefined)[],
  after: (Outcome | undefined)[],
  playAgain: (index: number) => Promise<Outcome | undefined>,
): Promise<Difference[] | undefined> {
  const differences = after.flatMap((outcome, index) => {
    const how = howDifferent(before[index], outcome);
    return how === undefined ? [] : { index, how };
  });
  if (differences.length === 0) return [];
  const deadline = now() + MAX_MS;
  const isSure = (plays: number) => (1 / (plays + 1)) ** differences.length <= FALSE_ALARMS || now() > deadline;
  for (let plays = 1; plays === 1 || !isSure(plays); plays++) {
    for (const [index, outcome] of after.entries()) if (howDifferent(outcome, await playAgain(index))) return undefined;
  }
  return differences;
}
