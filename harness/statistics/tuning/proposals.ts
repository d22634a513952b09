// Chooses the duels that would tell most about where the best point lies.

import { pick, type Random, shuffle } from "../../../games/random.ts";
import type { Duel } from "./duel.ts";
import { placesAround, reachOfPeak } from "./narrow-peak.ts";
import type { Ridge } from "./ridge.ts";
import type { Tuner } from "./tuner.ts";

/** In this share of the duels each side's values are drawn by themselves, which shows how options act together. */
const UNPAIRED = 0.2;
/** How often an option takes any two values, in case the model is wrong about where to look. */
const ANYWHERE = 0.01;
/** In this share of the duels both sides go halfway to the best point, so that a sharper top would show. */
const NEARER = 0.05;
/** Once a narrow peak has shown, this share of the duels is played across it. */
const ACROSS_PEAK = 0.75;
/** While the bot's defaults are being tried, they are one side in this share of the duels. */
const WITH_DEFAULTS = 0.3;
/** This share of the duels is played along a ridge, if there is one. */
const ON_RIDGE = 0.4;
/** An option that moves by less than this share of its range along the ridge takes no part in it. */
const BESIDE_RIDGE = 0.04;
/** In a duel along the ridge, such an option goes this share of its usual distance from the best. */
const NEARER_ON_RIDGE = 0.6;

type Pair = number[];

function anyPair(allowed: number[], random: Random): Pair {
  const one = pick(random, allowed);
  const others = allowed.filter((place) => place !== one || allowed.length === 1);
  return [one, pick(random, others)];
}

/** The next duels, each of which will have `boards` boards. The first round looks everywhere. */
export function proposeDuels(tuner: Tuner, count: number, boards: number, random: Random): Duel["points"][] {
  const { axes, best, ridge } = tuner;
  const allowed = axes.map((_, option) => tuner.allowed(option));
  const telling =
    tuner.rounds > 0
      ? allowed.map((places, option) => tuner.profile(option).pairsToTry(places, count * boards, random))
      : [];
  const reach = reachOfPeak(tuner);

  function pairFor(option: number, isPaired: boolean): Pair {
    if (!telling[option] || random() < ANYWHERE) return anyPair(allowed[option], random);
    const [one, other] = shuffle(random, [...pick(random, telling[option])]);
    return [one, isPaired ? other : pick(random, pick(random, telling[option]))];
  }

  function nearer(pair: Pair, option: number, share: number): Pair {
    if (!axes[option].positions) return pair;
    return pair.map((place) => Math.round(best[option] + share * (place - best[option])));
  }

  function alongRidge({ ends }: Ridge): Pair[] {
    return axes.map(({ size }, option) => {
      const pair = [ends[0][option], ends[1][option]];
      const isBeside = Math.abs(pair[0] - pair[1]) < BESIDE_RIDGE * size;
      return isBeside ? nearer(pairFor(option, true), option, NEARER_ON_RIDGE) : pair;
    });
  }

  function nextPairs(): Pair[] {
    if (ridge && random() < ON_RIDGE) return alongRidge(ridge);
    const isPaired = random() >= UNPAIRED;
    const pairs = axes.map((_, option) => pairFor(option, isPaired));
    if (reach !== undefined && random() < ACROSS_PEAK) {
      return pairs.map((pair, option) =>
        axes[option].positions ? shuffle(random, placesAround(tuner, option, reach)) : pair,
      );
    }
    if (tuner.triesDefaults && random() < WITH_DEFAULTS) {
      return pairs.map((pair, option) =>
        allowed[option].includes(axes[option].start) ? [axes[option].start, pair[1]] : pair,
      );
    }
    return random() < NEARER ? pairs.map((pair, option) => nearer(pair, option, 0.5)) : pairs;
  }

  return Array.from({ length: count }, () => {
    const pairs = nextPairs();
    // Two sides that play the same would tell nothing.
    if (pairs.every(([one, other]) => one === other)) {
      const option = pick(random, [...pairs.keys()]);
      pairs[option] = anyPair(allowed[option], random);
    }
    return [pairs.map(([one]) => one), pairs.map(([, other]) => other)];
  });
}
