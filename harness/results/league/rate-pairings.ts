// Rates a league's versions from their pairings, as a round robin among those in play would rate them.

import type { LeagueTallies } from "../../core/league-tallies.ts";
import { everyPairing } from "../../core/lineup.ts";
import type { GameFacts } from "../../core/open-game.ts";
import { chargesOf, WorthSums } from "../../core/worth.ts";
import { inverseOf } from "../../statistics/cholesky.ts";
import { estimateNoise, type Sample } from "../../statistics/league/noise.ts";
import type { LeagueRatings } from "../../statistics/league/ratings.ts";
import {
  type Belief,
  type Curve,
  estimatePairings,
  type Pairing,
  RatingUncertainty,
} from "../../statistics/league/round-robin.ts";
import { ELO_PER_LOGIT, expectedShare, fitStrengths, fitWithDraws, link, unlinked } from "../../statistics/ratings.ts";
import { ELO_PER_DEVIATION } from "../../statistics/sequential.ts";
import { dot } from "../../statistics/vectors.ts";
import { pairingScores } from "../fit.ts";

/**
 * A pairing of two versions in play weighs this many times as much as a pairing with a retired version. A retired
 * version thus gets a rating, but hardly moves the others.
 */
const IN_PLAY = 1000;

const LOGISTIC: Curve = { result: expectedShare, slope: (share) => Math.max(share * (1 - share), 1e-9) };
const LINEAR: Curve = { result: (lead) => lead, slope: () => 1 };

export function boardsByVersion({ total, matches }: LeagueTallies): number[] {
  const boards = new Array<number>(total.shape.entrants).fill(0);
  for (const match of matches) for (const version of match.versions) boards[version] += match.boards;
  return boards;
}

/** The pairings of the round robin. A retired version meets only those in play. */
function roundRobinOf(versions: number, inPlay: number[]) {
  const plays = Array.from({ length: versions }, (_, version) => inPlay.includes(version));
  return {
    pairings: everyPairing(versions).flatMap(([a, b]) => (plays[a] || plays[b] ? [{ a, b }] : [])),
    weightOf: ({ a, b }: Pairing) => (plays[a] && plays[b] ? IN_PLAY : 1),
  };
}

/** The ratings in a unit that is `scale` times the model's. */
function ratingsFrom(
  values: number[],
  uncertainty: RatingUncertainty,
  scale: number,
  pairings: Belief[],
  noiseOf: (pairing: Belief) => number,
) {
  const byVersions = new Map(pairings.map((pairing) => [pairing.a * values.length + pairing.b, pairing]));
  return {
    values: values.map((value) => value * scale),
    covariance: uncertainty.covariance.map((row) => row.map((cell) => cell * scale ** 2)),
    gains(doubts: Float64Array[], boards: number) {
      const gainOf = uncertainty.gains(doubts);
      return (a: number, b: number) => {
        const pairing = byVersions.get(Math.min(a, b) * values.length + Math.max(a, b)) as Belief;
        return gainOf(pairing, noiseOf(pairing) / boards);
      };
    },
  };
}

export function rateByWins(tallies: LeagueTallies, inPlay: number[], game: GameFacts): LeagueRatings {
  const { total } = tallies;
  const { entrants } = total.shape;
  const scores = pairingScores(total);
  const { strengths: start, draws } = fitWithDraws(entrants, scores);
  const samples = scores.map(({ a, b }, i): Sample => {
    // The three products are summed over the boards, each of which has its own points and games.
    const [points, games, pointsSquared, pointsByGames, gamesSquared] = total.between("pairingPoints", a, b);
    const share = points / games;
    const boards = (games * games) / gamesSquared;
    const deviations = Math.max(0, pointsSquared - 2 * share * pointsByGames + share * share * gamesSquared);
    const squares = (deviations + draws[i] / 4) * (boards / games) ** 2;
    return { a, b, boards, mean: (points + draws[i] / 2) / (games + draws[i]), squares };
  });
  const { observed, usualOf } = estimateNoise(samples, entrants, {
    draw: 1 / 2,
    predicted: ({ a, b }) => expectedShare(start[a] - start[b]),
    slope: LOGISTIC.slope,
    guess: 1 / 2,
    players: game.players,
  });
  const { pairings, weightOf } = roundRobinOf(entrants, inPlay);
  const beliefs = estimatePairings(observed, pairings, start, LOGISTIC, true);

  const completed = beliefs.pairings.map(({ a, b, mean }) => ({
    a,
    b,
    games: weightOf({ a, b }),
    points: weightOf({ a, b }) * mean,
  }));
  const { strengths, response } = fitStrengths(entrants, completed, start);
  const uncertainty = new RatingUncertainty(beliefs, weightOf, response);
  const ratings = ratingsFrom(
    strengths,
    uncertainty,
    ELO_PER_LOGIT,
    beliefs.pairings,
    (pairing) => usualOf(pairing) * LOGISTIC.slope(pairing.mean),
  );
  return { ...ratings, boards: boardsByVersion(tallies), eloPerUnit: 1 };
}

function leadSamples({ total }: LeagueTallies): Sample[] {
  const charges = chargesOf(total.sections.extremes);
  return everyPairing(total.shape.entrants).flatMap(([a, b]) => {
    const leads = new WorthSums(total.between("pairingWorth", a, b), 1, charges);
    const boards = leads.games(0);
    if (boards === 0) return [];
    return { a, b, boards, mean: leads.mean(0), squares: leads.covariance(0, 0) * boards * (boards - 1) };
  });
}

/** Rates a version by its mean margin against the others. In a one-player game, that is its score minus their mean. */
export function rateByLeads(tallies: LeagueTallies, inPlay: number[], game: GameFacts): LeagueRatings {
  const { entrants } = tallies.total.shape;
  const isSolo = game.seating.kind === "solo";
  const raw = leadSamples(tallies);
  // The model needs results of a size around 1.
  const sizeOf = ({ mean, squares, boards }: Sample) => Math.max(Math.abs(mean), Math.sqrt(squares) / boards);
  const unit = raw.reduce((largest, sample) => Math.max(largest, sizeOf(sample)), 0) || 1;
  const samples = raw.map((sample) => ({ ...sample, mean: sample.mean / unit, squares: sample.squares / unit ** 2 }));
  const { observed, usual, usualOf } = estimateNoise(samples, entrants, {
    draw: 0,
    // The slope is the same for every lead, so the prediction makes no difference here.
    predicted: () => 0,
    slope: LINEAR.slope,
    guess: 0,
    players: game.players,
  });
  const { pairings, weightOf } = roundRobinOf(entrants, inPlay);
  // Those who play alone do not affect each other, so their leads fit one scale exactly.
  const beliefs = estimatePairings(observed, pairings, new Array<number>(entrants).fill(0), LINEAR, !isSolo);

  const curvature = unlinked(entrants);
  const totals = new Float64Array(entrants);
  for (const pairing of beliefs.pairings) {
    link(curvature, pairing, weightOf(pairing));
    totals[pairing.a] += weightOf(pairing) * pairing.mean;
    totals[pairing.b] -= weightOf(pairing) * pairing.mean;
  }
  const response = inverseOf(curvature);
  const values = response.map((row) => dot(row, totals));
  // A lead in worth is twice the margin, and a mean over the others leaves a version's own place out.
  const scale = isSolo ? unit : ((unit / 2) * inPlay.length) / Math.max(1, inPlay.length - 1);
  const ratings = ratingsFrom(
    values,
    new RatingUncertainty(beliefs, weightOf, response),
    scale,
    beliefs.pairings,
    usualOf,
  );
  return { ...ratings, boards: boardsByVersion(tallies), eloPerUnit: ELO_PER_DEVIATION / (scale * Math.sqrt(usual)) };
}
