// Rates versions by a figure of their own, such as the score in a prisoner's dilemma. That depends on every opponent
// and fits no scale, so all matches are played alike, and each counts the same.

import type { LeagueTallies } from "../../core/league-tallies.ts";
import { upTo } from "../../core/lineup.ts";
import type { GameFacts } from "../../core/open-game.ts";
import { chargesOf, WorthSums } from "../../core/worth.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import { ELO_PER_DEVIATION } from "../../statistics/sequential.ts";
import { diagonal } from "../../statistics/vectors.ts";
import { boardsByVersion } from "./rate-pairings.ts";

/** This stands in for a variance of zero, which could not be divided by. */
const NO_VARIANCE = 1e-18;

const mean = (values: number[]) => values.reduce((sum, value) => sum + value / values.length, 0);

/** The number of ways to choose `size` out of `count`. */
const choices = (count: number, size: number) => upTo(size).reduce((ways, i) => (ways * (count - i)) / (i + 1), 1);

/** The variance that a mean over some matches has from not yet having had all `possible` ones. */
function varianceOfUnplayed(means: number[], possible: number, range: number): number {
  const { length } = means;
  if (length >= possible) return 0;
  const centre = mean(means);
  // One imaginary match keeps a few that happen to agree from seeming certain.
  const spread = means.reduce((sum, each) => sum + (each - centre) ** 2, (range / 4) ** 2) / Math.max(1, length);
  return spread * (1 / Math.max(1, length) - 1 / possible);
}

export function rateByOwnMeans(tallies: LeagueTallies, inPlay: number[], { players }: GameFacts): LeagueRatings {
  const versions = upTo(tallies.total.shape.entrants);
  const charges = chargesOf(tallies.total.sections.extremes);
  const matches = tallies.matches.map((match) => ({
    ...match,
    sums: new WorthSums(match.worth, match.versions.length, charges),
  }));
  const counted = versions.map((version) => {
    const own = matches.filter((match) => match.versions.includes(version));
    const current = own.filter((match) => match.versions.every((other) => other === version || inPlay.includes(other)));
    return new Set(current.length > 0 ? current : own);
  });
  const means = versions.map((version) =>
    [...counted[version]].map(({ versions, sums }) => sums.mean(versions.indexOf(version))),
  );

  const covariance = diagonal(
    versions.map((version) => {
      const possible = choices(inPlay.length - Number(inPlay.includes(version)), players - 1);
      return varianceOfUnplayed(means[version], possible, charges.best - charges.worst);
    }),
  );
  for (const match of matches) {
    const sides = [...match.versions.entries()].filter(([, version]) => counted[version].has(match));
    for (const [i, a] of sides) {
      for (const [j, b] of sides) covariance[a][b] += match.sums.covariance(i, j) / (counted[a].size * counted[b].size);
    }
  }
  const ofBoard =
    mean(matches.map(({ sums, boards }) => (sums.covariance(0, 0) + sums.covariance(1, 1)) * boards)) || NO_VARIANCE;
  return {
    values: means.map(mean),
    covariance,
    boards: boardsByVersion(tallies),
    eloPerUnit: ELO_PER_DEVIATION / Math.sqrt(ofBoard),
  };
}
