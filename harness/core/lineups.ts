import type { Lineup } from "./batch.ts";

/** Two entrants by their place in the plan, the earlier first. */
export type Pairing = [number, number];

export function everyPairing(entrants: number): Pairing[] {
  const all = Array.from({ length: entrants }, (_, index) => index);
  return all.flatMap((a) => all.slice(a + 1).map((b): Pairing => [a, b]));
}

export function gauntletPairings(entrants: number): Pairing[] {
  return everyPairing(entrants).slice(0, entrants - 1);
}

/** Two players play each pairing from both seats. One-player entrants each play once, and meet by their scores. */
export function lineupOf(pairings: Pairing[], entrants: number, players: number): Lineup {
  if (players === 1)
    return { seatings: Array.from({ length: entrants }, (_, entrant) => [entrant]), meetings: pairings };
  return {
    seatings: pairings.flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ]),
    meetings: pairings.map((_, index) => [2 * index, 2 * index + 1]),
  };
}
