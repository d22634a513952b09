// Says in one sentence who leads a league, and how sure that is.

import { amount, fixed, listed, plusMinus } from "../../base/figures.ts";
import { estimatesOf, isSettled, type LeagueRatings, rivalsOf } from "../../statistics/league/ratings.ts";
import type { Field } from "../field.ts";

/** The sentence follows from the same estimate of the lead as its interval and the chances of being the best. */
export function leagueHeadline({ labels, game, ranking }: Field, ratings: LeagueRatings, contenders: number[]): string {
  if (contenders.length < 2) return "There are too few games for an order; turneu league play plays them.";
  const bestFirst = (a: number, b: number) => ratings.values[b] - ratings.values[a];
  const [first, second] = contenders.toSorted(bestFirst);
  const leadOver = (version: number) => estimatesOf(ratings, contenders, [version])[first];
  const names = (versions: number[]) => listed(versions.toSorted(bestFirst).map((version) => labels[version]));
  const { value, low, high } = leadOver(second);
  const format = ranking.isMean ? amount : fixed;
  const unit = ranking.isMean ? game.measure.unit : "Elo";
  const lead = `${labels[first]} is ${format(value)} ${plusMinus(low, high, format)} ${unit} ahead of ${labels[second]}`;

  const rivals = rivalsOf(ratings, contenders);
  const level = rivals.filter((version) => (leadOver(version).low ?? 0) <= 0);
  if (rivals.length === 0) return `${lead}: a clear lead.`;
  if (isSettled(ratings, contenders)) {
    return level.length > 0
      ? `${names([first, ...level])} cannot be told apart: ${lead}.`
      : `${lead}, which is too little to matter.`;
  }
  if (level.length === 0) return `${lead}. It is probably the best, but not yet beyond doubt.`;
  const others = level.filter((version) => version !== second);
  return `${lead}, but that may be chance${others.length > 0 ? `, as may its lead over ${names(others)}` : ""}.`;
}
