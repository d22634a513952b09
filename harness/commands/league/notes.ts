import { percent } from "../../base/figures.ts";
import type { Standing } from "../../statistics/league/standing.ts";
import { ELO_PER_LOGIT, expectedShare } from "../../statistics/ratings.ts";
import type { Results } from "./matches.ts";

/** In standard errors: for each of the three results of a cycle, and for a result that the ratings miss. */
const CLEAR_WIN = 3;
const CLEAR_MISS = 4;
/** Of the points. A smaller miss changes little. */
const NOTABLE_MISS = 0.03;

/** Three versions of which each clearly beats the next, the best-placed such first. */
function cycleAmong(order: number[], { total }: Results, players: number): number[] | undefined {
  const beats = (a: number, b: number) => {
    const [losses, , wins] = total.pairing(Math.min(a, b), Math.max(a, b));
    return Math.sign(b - a) * (wins - losses) > CLEAR_WIN * Math.sqrt(players * (wins + losses));
  };
  const beaten = new Map(order.map((a) => [a, new Set(order.filter((b) => a !== b && beats(a, b)))]));
  for (const [a, victims] of beaten)
    for (const b of victims) for (const c of beaten.get(b) ?? []) if (beaten.get(c)?.has(a)) return [a, b, c];
  return undefined;
}

/** The pairing whose result lies furthest from what the ratings expect, if that is beyond chance. */
function worstMiss(order: number[], { total }: Results, { values }: Standing, players: number) {
  const misses = order.flatMap((a, place) =>
    order.slice(place + 1).map((b) => {
      const [losses, draws, wins] = total.pairing(Math.min(a, b), Math.max(a, b));
      const games = losses + draws + wins;
      const share = ((a < b ? wins : losses) + draws / 2) / games;
      const expected = expectedShare((values[a] - values[b]) / ELO_PER_LOGIT);
      const surprise = (seen: number, due: number) => (seen > 0 ? seen * Math.log(seen / due) : 0);
      // By likelihood, which holds for lopsided results too. The games on one board count as one.
      const errors = Math.sqrt(
        ((2 * games) / players) * (surprise(share, expected) + surprise(1 - share, 1 - expected)),
      );
      return { a, b, share, expected, errors };
    }),
  );
  return misses
    .filter(({ share, expected, errors }) => errors > CLEAR_MISS && Math.abs(share - expected) > NOTABLE_MISS)
    .sort((one, other) => other.errors - one.errors)[0];
}

/** What one rating for each version hides. `order` is that of the leaderboard. */
export function misfitNote(
  order: number[],
  labels: string[],
  results: Results,
  byWins: Standing,
  players: number,
): string | undefined {
  const why = "Their ratings depend on who has met whom.";
  const [x, y, z] = cycleAmong(order, results, players)?.map((version) => labels[version]) ?? [];
  if (x !== undefined)
    return `There is a cycle, which one rating hides: ${x} beats ${y}, ${y} beats ${z}, and ${z} beats ${x}. ${why}`;
  const worst = worstMiss(order, results, byWins, players);
  return (
    worst &&
    `These versions do not fit one scale: ${labels[worst.a]} scores ${percent(worst.share)} against ${labels[worst.b]}, where the ratings expect ${percent(worst.expected)}. ${why}`
  );
}
