import type { BenchRow } from "../../store/bench-file.ts";
import { findDifference } from "../hunt/difference.ts";
import type { Tell } from "./before.ts";
import { slowerFunctions } from "./slower-functions.ts";
import type { SubjectGames } from "./subject-games.ts";

const SEARCH = { timeLimitMs: 5000, maxBoards: 2000 };

export type Causes = Pick<BenchRow, "slower_functions" | "difference">;

/** Looks for the cause of a regression: the functions that take longer, and a small board on which the moves differ. */
export async function causesOf(
  now: SubjectGames,
  old: SubjectGames,
  { isSlower, isWeaker }: { isSlower: boolean; isWeaker: boolean },
  tell: Tell,
): Promise<Causes> {
  const causes: Causes = {};
  if (isSlower && now.subject.source.kind === "module") {
    tell("profiling both versions");
    causes.slower_functions = await slowerFunctions(now, old);
  }
  if (isWeaker) {
    tell("looking for a small board on which the two differ");
    causes.difference = await findDifference(now.set.session, now.subject, old.subject, SEARCH, now.set.fixedOptions);
  }
  return causes;
}
