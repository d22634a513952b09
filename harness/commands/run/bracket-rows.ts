import { rounded } from "../../statistics/rounded.ts";
import type { Run } from "../../store/progress.ts";
import { matchesOf, roundsFor } from "./bracket.ts";
import type { BracketRow } from "./rows.ts";
import { bracketOf, matchScore } from "./stages.ts";

export function bracketRows(run: Run, labels: string[]): BracketRow[] {
  return matchesOf(bracketOf(run)).flatMap(({ round, first, second, winner }) => {
    if (first === undefined || second === undefined) return [];
    const score = matchScore(run, first, second, round);
    return {
      round,
      first: labels[first],
      second: labels[second],
      winner: winner === undefined ? null : labels[winner],
      first_points: score?.firstPoints ?? null,
      second_points: score?.secondPoints ?? null,
      margin: rounded(score?.margin, 6),
      decided_by: score?.decidedBy ?? null,
    };
  });
}

/** The round in which an entrant went out; one more than the final's for whoever has not. */
export function roundReached(bracket: BracketRow[], label: string, entrants: number): number {
  const lost = bracket.find(
    ({ first, second, winner }) => [first, second].includes(label) && winner !== null && winner !== label,
  );
  return lost?.round ?? roundsFor(entrants) + 1;
}
