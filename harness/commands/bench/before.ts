import type { Measured } from "../../store/baseline.ts";
import type { SubjectGames } from "./subject-games.ts";
import { ROUNDING_ERROR } from "./verdict.ts";

/** A saved bot that repeats itself has changed if more than this share of its games end differently. */
const CHANGED_SHARE = 0.1;

/** What the gate has of the earlier version: its code, or only what a baseline has measured. */
export type Before =
  | { kind: "code"; played: SubjectGames; measured?: Measured }
  | { kind: "figures"; measured: Measured; calibrationMs: number };

/** Says how far a check has come. */
export type Tell = (progress: string) => void;

/** Says why nothing can be compared with the earlier version, if that is so. */
export function problemOf(before: Before): string | undefined {
  if (before.kind === "figures") return before.measured.times.length === 0 ? "was never timed" : undefined;
  const { played, measured } = before;
  if (played.problem !== undefined) return `does not play (${played.problem})`;
  if (!measured || !played.repeatsItself) return undefined;
  const storedLosses = measured.losses.flat();
  const differing = played.losses.flat().filter((loss, game) => {
    const stored = storedLosses.at(game) ?? null;
    return loss !== null && stored !== null && Math.abs(loss - stored) > ROUNDING_ERROR;
  });
  if (differing.length <= CHANGED_SHARE * storedLosses.length) return undefined;
  return "no longer plays as it did, most likely since it reads a file that was not kept with it";
}
