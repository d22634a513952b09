import type { Contestant } from "./contestant.ts";
import { seedOfChance, seedOfPlayer } from "./contestant.ts";
import type { GameRecord } from "./game-record.ts";
import type { Player } from "./player.ts";

/** An entrant that sits twice at one game needs a second player, whose id is this much higher. */
const COPY = 256;

export const entrantOfPlayer = (playerId: number) => playerId % COPY;

/** The players of a plan's entrants, each made when it is first needed. */
export class Players {
  private readonly made: (Player | undefined)[] = [];
  private readonly make: (playerId: number) => Player;

  constructor(make: (playerId: number) => Player) {
    this.make = make;
  }

  get(playerId: number): Player {
    this.made[playerId] ??= this.make(playerId);
    return this.made[playerId];
  }

  /** Fills in the record's seats and seeds for a game. */
  seat(record: GameRecord, seating: number[], contestants: Contestant[], boardSeed: number): void {
    const { seats, board } = record;
    record.chanceSeed = seedOfChance(boardSeed);
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];
      const { entrant, options } = contestants[seating[i]];
      seat.playerId = entrant;
      for (let earlier = 0; earlier < i; earlier++)
        if (seats[earlier].playerId === seat.playerId) seat.playerId += COPY;
      seat.contestant = seating[i];
      seat.options = options;
      seat.board = board;
      seat.player = this.get(seat.playerId);
      seat.seed = seedOfPlayer(boardSeed, seating, contestants, i);
    }
  }

  takeOutput(): [entrant: number, text: string][] {
    return this.made.flatMap((player, playerId) => {
      const text = player?.takeOutput();
      return text ? [[entrantOfPlayer(playerId), text] as [number, string]] : [];
    });
  }

  warnings(): [entrant: number, text: string][] {
    return this.made.flatMap((player, playerId) =>
      player?.warning ? [[entrantOfPlayer(playerId), player.warning] as [number, string]] : [],
    );
  }

  close(): Promise<unknown> {
    return Promise.all(this.made.map((player) => player?.close()));
  }
}
