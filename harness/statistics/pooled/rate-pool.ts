import { InputError, quoted } from "../../../games/input-error.ts";
import { type Estimate, overBoards } from "../interval.ts";
import { ELO_PER_LOGIT } from "../ratings.ts";
import { designOf, type Seats, shareDrawsByLeverage } from "./design.ts";
import type { GamePool } from "./game-pool.ts";
import { variancesOf } from "./large-matrix.ts";
import { noiseOf, responseOf } from "./spread.ts";
import { fitPooledStrengths } from "./strengths.ts";

export interface PoolOptions {
  /** The player whose rating is fixed. Without one, the ratings have a mean of 0. */
  anchor?: { player: number; elo: number };
  ignoresSeats?: boolean;
}

/** All figures are in Elo. */
export interface PoolRatings {
  /** The players who are rated, by their numbers in the pool. The ratings have the same order. */
  group: number[];
  ratings: Estimate[];
  /** How far one is ahead of another, by their places in the group. */
  lead(one: number, other: number): Estimate;
  seats: Seats;
  /** The advantage of moving first, if it is fitted. */
  advantage: Estimate | undefined;
  samples: number;
  /** The groups that are not connected to the anchor, and so are not rated. */
  otherGroups: number[][];
}

const NAMES_SHOWN = 6;
const GROUPS_SHOWN = 10;

export function groupsText({ names }: GamePool, groups: number[][]): string {
  const texts = groups.slice(0, GROUPS_SHOWN).map((group) => {
    const shown = group.slice(0, NAMES_SHOWN).map((player) => quoted(names[player]));
    return `(${shown.join(", ")}${group.length > NAMES_SHOWN ? ` and ${group.length - NAMES_SHOWN} more` : ""})`;
  });
  return texts.join(", ") + (groups.length > GROUPS_SHOWN ? ` and ${groups.length - GROUPS_SHOWN} more groups` : "");
}

function chooseGroup(pool: GamePool, groups: number[][], { anchor }: PoolOptions): number[] {
  if (groups.length === 0) throw new InputError("there is no finished game between two players to rate");
  if (anchor) {
    const group = groups.find((members) => members.includes(anchor.player));
    if (!group) throw new InputError(`the anchor ${quoted(pool.names[anchor.player])} has no finished game`);
    return group;
  }
  if (groups.length === 1) return groups[0];
  throw new InputError(
    `the players fall into ${groups.length} groups that never met, and so have no common scale: ${groupsText(pool, groups)}. Add games between them, or name an anchor to rate only its group`,
  );
}

/** Fits one joint Bradley-Terry model to a pool's games. */
export function ratePool(pool: GamePool, options: PoolOptions): PoolRatings {
  const groups = pool.groups();
  const group = chooseGroup(pool, groups, options);
  const design = designOf(pool, group, options.ignoresSeats === true);
  const { players, seats } = design;
  const first = fitPooledStrengths(design);
  shareDrawsByLeverage(design, first.slope.weights, responseOf(design, first.slope));
  const { strengths, slope } = fitPooledStrengths(design, first.strengths);
  const response = responseOf(design, slope);
  const { covariance, samples, samplesOf } = noiseOf(pool, group, design, strengths);

  /** The noise is corrected for the number of all samples, and a player who is in fewer needs more than that. */
  function estimate(strength: number, variance: number, ownSamples: number, shift = 0): Estimate {
    const correction = (ownSamples / (ownSamples - 1)) * ((samples - 1) / samples);
    return overBoards(shift + strength * ELO_PER_LOGIT, variance * correction * ELO_PER_LOGIT ** 2, ownSamples);
  }

  function leadsOver(other: number, places: number[], shift = 0): Estimate[] {
    const vectors = places.map((place) => response[place].map((value, i) => value - response[other][i]));
    return variancesOf(vectors, covariance).map((variance, i) => {
      const ownSamples = Math.min(samplesOf[places[i]], samplesOf[other]);
      return estimate(strengths[places[i]] - strengths[other], variance, ownSamples, shift);
    });
  }

  function aroundMean(from: number, to: number): Estimate[] {
    const variances = variancesOf(response.slice(from, to), covariance);
    return variances.map((variance, i) => estimate(strengths[from + i], variance, samplesOf[from + i]));
  }

  const { anchor } = options;
  return {
    group,
    ratings: anchor ? leadsOver(group.indexOf(anchor.player), [...group.keys()], anchor.elo) : aroundMean(0, players),
    lead: (one, other) => leadsOver(other, [one])[0],
    seats,
    advantage: seats === "fitted" ? aroundMean(players, players + 1)[0] : undefined,
    samples,
    otherGroups: groups.filter((other) => other !== group),
  };
}
