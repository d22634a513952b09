import type { Contestant } from "./contestant.ts";
import { seedOfChance, seedOfPlayer } from "./contestant.ts";
import type { GameRecord } from "./game-record.ts";
import type { Seats } from "./lineup.ts";
import type { Player } from "./player.ts";

/** An entrant that sits twice at one game needs a second player, whose id is this much higher. */
const COPY = 256;

export const entrantOfPlayer = (playerId: number) => playerId % COPY;

/** Fills in who sits where in the record's game, and with which seed. */
export function seatContestants(record: GameRecord, seated: Seats, contestants: Contestant[], boardSeed: number): void {
  const { seats, board } = record;
  record.chanceSeed = seedOfChance(boardSeed);
  for (let i = 0; i < seats.length; i++) {
    const seat = seats[i];
    const { entrant, options } = contestants[seated[i]];
    seat.contestant = seated[i];
    seat.entrant = entrant;
    seat.options = options;
    seat.board = board;
    seat.seed = seedOfPlayer(boardSeed, seated, contestants, i);
  }
}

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

  /** Gives each seat of the record its player. */
  takeSeats({ seats }: GameRecord): void {
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];
      seat.playerId = seat.entrant;
      for (let earlier = 0; earlier < i; earlier++) {
        if (seats[earlier].playerId === seat.playerId) seat.playerId += COPY;
      }
      seat.player = this.get(seat.playerId);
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
