import type { Outcomes } from "./game.ts";
import { isPlainWord } from "./one-word.ts";
import type { Random } from "./random.ts";

/** The place in the list of the outcome that a number in [0, 1) stands for. */
export function outcomeAt(outcomes: Outcomes, share: number): number {
  let index = 0;
  for (let rest = share - outcomes[0][1]; rest >= 0 && index < outcomes.length - 1; rest -= outcomes[index][1]) index++;
  // The probabilities may fall a hair short of 1.
  while (outcomes[index][1] === 0) index--;
  return index;
}

/** One word. A game's `moveText` knows only moves, so it has no say. */
export function outcomeText(outcome: unknown): string {
  if (typeof outcome === "number") return String(outcome);
  if (typeof outcome === "string" && isPlainWord(outcome) && outcome !== "...") return outcome;
  return (typeof outcome === "object" ? JSON.stringify(outcome) : String(outcome)).replace(/^$|\s|^\.\.\.$/g, "_");
}

export function readOutcome(outcomes: Outcomes, text: string): unknown {
  const found = outcomes.find(([outcome]) => outcomeText(outcome) === text);
  if (!found) throw new Error("it is no outcome of this chance turn");
  return found[0];
}

/** For looking ahead where every outcome must be known. */
export const noRandom: Random = () => {
  throw new Error("it draws random numbers, which no solver can weigh; list the outcomes with chance() instead");
};
