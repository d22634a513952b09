// All that depends on how many play a game: alone, in pairs, or at a table of three or more.

import type { Seat } from "../../games/game.ts";
import {
  amongOthers,
  everyPairing,
  gauntletPairings,
  type Lineup,
  type Pairing,
  pairLineup,
  type Seats,
  upTo,
} from "./lineup.ts";
import { gauntletAtTables, roundRobinAtTables } from "./table-lineups.ts";

/** Two seats whose results are compared. They are in the same game, unless the players play alone. */
export interface Encounter {
  game: number;
  seat: Seat;
  rivalGame: number;
  rivalSeat: Seat;
}

export interface Seating {
  kind: "solo" | "pair" | "table";
  /** How many contestants it takes to get a result between any two. */
  matchSize: number;
  roundRobin(entrants: number, seed: number): Lineup;
  gauntlet(entrants: number, seed: number): Lineup;
  /** Sets the first two contestants against each other or, if there are more, each of the two against those. */
  comparison(contestants: number): Lineup;
  /** The games of `matchSize` contestants among themselves, as a league plays them. */
  match(): Lineup;
  /** Lists each two seats that are compared among one board's games, once. */
  encounters(games: Seats[], isGauntlet?: boolean): Encounter[];
}

function withinEachGame(games: Seats[]): Encounter[] {
  const seatPairs = everyPairing(games[0].length);
  return games.flatMap((_, game) => seatPairs.map(([seat, rivalSeat]) => ({ game, seat, rivalGame: game, rivalSeat })));
}

const eachAlone = (entrants: number): Lineup => ({ games: upTo(entrants).map((entrant) => [entrant]) });

const SOLO: Seating = {
  kind: "solo",
  matchSize: 2,
  roundRobin: eachAlone,
  gauntlet: (entrants) => ({ ...eachAlone(entrants), isGauntlet: true }),
  comparison: () => eachAlone(2),
  match: () => eachAlone(2),
  encounters(games, isGauntlet) {
    const pairings = isGauntlet ? gauntletPairings(games.length) : everyPairing(games.length);
    return pairings.map(([game, rivalGame]) => ({ game, seat: 0, rivalGame, rivalSeat: 0 }));
  },
};

const PAIR: Seating = {
  kind: "pair",
  matchSize: 2,
  roundRobin: (entrants) => pairLineup(everyPairing(entrants)),
  gauntlet: (entrants) => ({ ...pairLineup(gauntletPairings(entrants)), isGauntlet: true }),
  comparison(contestants) {
    const opponents = upTo(contestants).slice(2);
    if (opponents.length === 0) return pairLineup([[0, 1]]);
    return pairLineup(opponents.flatMap((opponent) => [0, 1].map((side): Pairing => [side, opponent])));
  },
  match: () => pairLineup([[0, 1]]),
  encounters: withinEachGame,
};

function tableOf(players: number): Seating {
  return {
    kind: "table",
    matchSize: players,
    roundRobin: (entrants, seed) => roundRobinAtTables(entrants, players, seed),
    gauntlet: (entrants, seed) => ({ ...gauntletAtTables(entrants, players, seed), isGauntlet: true }),
    comparison(contestants) {
      const others = upTo(contestants).slice(2);
      const firsts = amongOthers(0, others, players);
      const seconds = amongOthers(1, others, players);
      return { games: upTo(players).flatMap((seat) => [firsts[seat], seconds[seat]]) };
    },
    match() {
      const others = upTo(players).slice(1);
      // Who sits after whom can matter, so every other board has them the other way round.
      const arrangements = [
        [0, ...others],
        [0, ...others.toReversed()],
      ];
      return { games: amongOthers(0, others, players), arrangements };
    },
    encounters: withinEachGame,
  };
}

export function seatingFor(players: number): Seating {
  if (players === 1) return SOLO;
  return players === 2 ? PAIR : tableOf(players);
}
