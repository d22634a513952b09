import type { Outcomes } from "./game.ts";
import { isPlainWord } from "./one-word.ts";
import type { Random } from "./random.ts";

/** The place in the list of the outcome that a number in [0, 1) stands for. */
export function outcomeAt(outcomes: Outcomes, share: number): number {
  let index = 0;
  let rest = share - outcomes[0][1];
  while (rest >= 0 && index < outcomes.length - 1) {
    index++;
    rest -= outcomes[index][1];
  }
  // The probabilities may sum to slightly less than 1, and the last outcome may be an impossible one.
  while (outcomes[index][1] === 0) index--;
  return index;
}

/**
 * Writes an outcome as one word. A game's `moveText` is not used, since it knows only moves. "..." is avoided, because
 * it marks a list of moves that was cut short.
 */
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

/** A solver passes this to `play`, because it must know every outcome. */
export const noRandom: Random = () => {
  throw new Error("it draws random numbers, which no solver can weigh; list the outcomes with chance() instead");
};
