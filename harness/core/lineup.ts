/** The contestants of one game, in seat order. */
export type Seats = number[];

/** The games that are played on every board. */
export interface Lineup {
  games: Seats[];
  /** If there are any, board after board takes the next arrangement, and `games` names places in it. */
  arrangements?: number[][];
  /** Contestants who play alone are compared each with each, unless this says that only the first meets the others. */
  isGauntlet?: boolean;
}

/** The contestants of each game on one board. Boards are numbered from 1. */
export function gamesOn({ games, arrangements }: Lineup, board: number): Seats[] {
  if (!arrangements) return games;
  const arrangement = arrangements[(board - 1) % arrangements.length];
  return games.map((places) => places.map((place) => arrangement[place]));
}

/** The numbers from 0 up to one below `count`. */
export const upTo = (count: number) => Array.from({ length: count }, (_, index) => index);

/** Two entrants by their place in the plan, the earlier first. */
export type Pairing = [number, number];

export function everyPairing(entrants: number): Pairing[] {
  const all = upTo(entrants);
  return all.flatMap((a) => all.slice(a + 1).map((b): Pairing => [a, b]));
}

/** The first entrant against each of the others. */
export function gauntletPairings(entrants: number): Pairing[] {
  return upTo(entrants - 1).map((other) => [0, other + 1]);
}

/** Each pairing plays from both seats. */
export function pairLineup(pairings: Pairing[]): Lineup {
  return {
    games: pairings.flatMap(([a, b]) => [
      [a, b],
      [b, a],
    ]),
  };
}

/** One contestant takes each seat in turn, and `others` sit after it in their order, repeated as often as it takes. */
export function amongOthers(contestant: number, others: number[], players: number): Seats[] {
  const order = upTo(players).map((place) => (place === 0 ? contestant : others[(place - 1) % others.length]));
  return upTo(players).map((own) => upTo(players).map((seat) => order[(seat - own + players) % players]));
}
