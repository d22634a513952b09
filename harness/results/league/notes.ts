import { listed, percent } from "../../base/figures.ts";
import type { Tally } from "../../core/tally.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import { ELO_PER_LOGIT, expectedShare } from "../../statistics/ratings.ts";
import type { Field } from "../field.ts";
import type { Note } from "../notes.ts";
import type { LeaderboardRow } from "../rows.ts";

/** Each of the three wins of a cycle must be clear by this many standard errors. */
const CLEAR_WIN = 3;
/** A result does not fit the ratings if it lies this many standard errors from what they expect. */
const CLEAR_MISS = 4;
/** A miss of less than this share of the points changes little. */
const NOTABLE_MISS = 0.03;

/** Finds three versions of which each clearly beats the next, beginning the search with the best-placed. */
function cycleAmong(order: number[], total: Tally, players: number): number[] | undefined {
  const beats = (a: number, b: number) => {
    const { wins, losses } = total.results(a, b);
    return wins - losses > CLEAR_WIN * Math.sqrt(players * (wins + losses));
  };
  const beaten = new Map(order.map((a) => [a, new Set(order.filter((b) => a !== b && beats(a, b)))]));
  for (const [a, victims] of beaten) {
    for (const b of victims) {
      for (const c of beaten.get(b) ?? []) if (beaten.get(c)?.has(a)) return [a, b, c];
    }
  }
  return undefined;
}

/** This is one term of the Kullback-Leibler divergence between the shares that were seen and those that were due. */
const surprise = (seen: number, due: number) => (seen > 0 ? seen * Math.log(seen / due) : 0);

/** The pairing whose result lies furthest from what the ratings expect, if that is beyond chance. */
function worstMiss(order: number[], total: Tally, { values }: LeagueRatings, players: number) {
  const misses = order.flatMap((a, place) =>
    order.slice(place + 1).map((b) => {
      const { wins, draws, games } = total.results(a, b);
      const share = (wins + draws / 2) / games;
      const expected = expectedShare((values[a] - values[b]) / ELO_PER_LOGIT);
      // The likelihood ratio gives the distance in standard errors, which holds for lopsided results too. The games on
      // one board count as one.
      const divergence = surprise(share, expected) + surprise(1 - share, 1 - expected);
      const errors = Math.sqrt(((2 * games) / players) * divergence);
      return { a, b, share, expected, errors };
    }),
  );
  const notable = misses.filter(
    ({ share, expected, errors }) => errors > CLEAR_MISS && Math.abs(share - expected) > NOTABLE_MISS,
  );
  return notable.sort((one, other) => other.errors - one.errors).at(0);
}

/** Points out a result that a single rating for each version hides. `order` is that of the leaderboard. */
export function misfitNotes({ labels, game }: Field, order: number[], total: Tally, byWins: LeagueRatings): Note[] {
  const why = "A rating is the result against the whole field, and does not tell each pairing.";
  const cycle = cycleAmong(order, total, game.players);
  if (cycle) {
    const [x, y, z] = cycle.map((version) => labels[version]);
    const text = `There is a cycle, which one rating hides: ${x} beats ${y}, ${y} beats ${z}, and ${z} beats ${x}. ${why}`;
    return [{ kind: "misfit", text }];
  }
  const miss = worstMiss(order, total, byWins, game.players);
  if (!miss) return [];
  const result = `${labels[miss.a]} scores ${percent(miss.share)} against ${labels[miss.b]}`;
  const text = `These versions do not fit one scale: ${result}, where the ratings expect ${percent(miss.expected)}. ${why}`;
  return [{ kind: "misfit", text }];
}

export function unratedNotes({ labels }: Field, rated: number[]): Note[] {
  const unrated = labels.filter((_, version) => !rated.includes(version));
  if (rated.length === 0 || unrated.length === 0) return [];
  const text = `${listed(unrated)} ${unrated.length > 1 ? "have" : "has"} no rating, for want of games against the others.`;
  return [{ kind: "unrated", text }];
}

/** Where each version plays each board once, a mean over only some of them does not compare with the others. */
export function unfinishedNotes(rows: LeaderboardRow[]): Note[] {
  const most = Math.max(...rows.map(({ games }) => games));
  const behind = rows.filter(({ games }) => games < most).map(({ strategy }) => strategy);
  if (behind.length === 0) return [];
  const text = `${listed(behind)} ${behind.length > 1 ? "have" : "has"} not played every board, and a mean over only some does not compare.`;
  return [{ kind: "unrated", text }];
}
