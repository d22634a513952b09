// Decides who sits with whom in a game of three players or more, where there are too many possible tables to play them all.

import { type Random, seededRandom, shuffle } from "../../games/random.ts";
import { type Lineup, type Seats, upTo } from "./lineup.ts";

/** An arrangement seats everyone for one board. After this many boards, the arrangements come round again. */
export const ARRANGEMENTS = 240;

/** Makes having played fewer tables count for more than any number of meetings. */
const TABLE_WEIGHT = 1e6;

/** Seats each table with those who have met least, so that even the first few boards are balanced. */
class Arranger {
  private readonly everyone: number[];
  private readonly players: number;
  private readonly random: Random;
  private readonly meetings: number[][];
  private readonly tablesPlayed: number[];

  constructor(entrants: number, players: number, random: Random) {
    this.everyone = upTo(entrants);
    this.players = players;
    this.random = random;
    this.meetings = this.everyone.map(() => this.everyone.map(() => 0));
    this.tablesPlayed = this.everyone.map(() => 0);
  }

  /** Lists one table after another. */
  nextArrangement(): number[] {
    const waiting = shuffle(this.random, this.everyone.slice());
    const arrangement: number[] = [];
    while (waiting.length > 0) {
      const table = this.fillTable(waiting);
      for (const a of table) {
        this.tablesPlayed[a]++;
        for (const b of table) this.meetings[a][b]++;
      }
      // Who sits after whom can matter, so that changes too.
      arrangement.push(...shuffle(this.random, table));
    }
    return arrangement;
  }

  /** Takes entrants out of `waiting`. The last table is filled up with those who have played least. */
  private fillTable(waiting: number[]): number[] {
    const table: number[] = [];
    const familiarity = this.everyone.map(() => 0);
    while (table.length < this.players) {
      let chosen: number;
      if (waiting.length > 0) {
        chosen = takeCheapest(waiting, (entrant) => familiarity[entrant]);
      } else {
        const others = this.everyone.filter((entrant) => !table.includes(entrant));
        const cost = (entrant: number) => familiarity[entrant] + TABLE_WEIGHT * this.tablesPlayed[entrant];
        chosen = takeCheapest(shuffle(this.random, others), cost);
      }
      for (const entrant of this.everyone) familiarity[entrant] += this.meetings[chosen][entrant];
      table.push(chosen);
    }
    return table;
  }
}

function takeCheapest(candidates: number[], cost: (entrant: number) => number): number {
  let cheapest = 0;
  for (const [place, entrant] of candidates.entries()) if (cost(entrant) < cost(candidates[cheapest])) cheapest = place;
  return candidates.splice(cheapest, 1)[0];
}

function drawArrangements(entrants: number, players: number, seed: number): number[][] {
  const arranger = new Arranger(entrants, players, seededRandom(seed, -2));
  return upTo(ARRANGEMENTS).map(() => arranger.nextArrangement());
}

/** Each table of an arrangement plays once in every rotation of its seats. */
function lineupOf(arrangements: number[][], players: number): Lineup {
  const games = upTo(arrangements[0].length).map((game): Seats => {
    const firstPlace = game - (game % players);
    return upTo(players).map((seat) => firstPlace + ((seat + game) % players));
  });
  return { games, arrangements };
}

/** Everyone plays on every board. */
export function roundRobinAtTables(entrants: number, players: number, seed: number): Lineup {
  return lineupOf(drawArrangements(entrants, players, seed), players);
}

/** The first entrant sits at every table. */
export function gauntletAtTables(entrants: number, players: number, seed: number): Lineup {
  const withFirst = (others: number[]) =>
    others.flatMap((other, place) => (place % (players - 1) === 0 ? [0, other + 1] : [other + 1]));
  return lineupOf(drawArrangements(entrants - 1, players - 1, seed).map(withFirst), players);
}
