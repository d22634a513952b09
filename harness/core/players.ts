import type { Contestant } from "./contestant.ts";
import { seedOfPlayer } from "./contestant.ts";
import type { GameRecord, SeatRecord } from "./game-record.ts";
import type { Seats } from "./lineup.ts";
import type { Player } from "./player.ts";
import type { BoardSeeds } from "./seeds.ts";

/** An entrant that sits twice at one game needs a second player, whose id is this much higher. */
const PLAYER_ID_STRIDE = 256;
/** A thread keeps this many copies that are processes or threads. Beyond that, each new one takes the place of another. */
const MAX_PROCESSES = 96;

export const entrantOfPlayer = (playerId: number) => playerId % PLAYER_ID_STRIDE;

/** Fills in who sits where in the record's game, and with which seed. */
export function seatContestants(record: GameRecord, seated: Seats, contestants: Contestant[], seeds: BoardSeeds): void {
  const { seats, board } = record;
  record.chanceSeed = seeds.chance;
  for (let i = 0; i < seats.length; i++) {
    const seat = seats[i];
    const { entrant, options } = contestants[seated[i]];
    seat.contestant = seated[i];
    seat.entrant = entrant;
    seat.options = options;
    seat.board = board;
    seat.seed = seedOfPlayer(seeds.players, seated, contestants, i);
  }
}

/** One running copy of a bot. */
interface Copy {
  playerId: number;
  player: Player;
  /** It takes only later deals than this, and so never meets one twice. */
  lastDeal: number;
}

export interface PlayerMaker {
  /** A copy that is `apart` shares no variables with any other. */
  make(playerId: number, isApart: boolean): Player;
  /** Whether an entrant could remember a deal, and can be copied. */
  needsCopies(entrant: number): boolean;
  /** Whether an entrant could carry what it has worked out under one set of options over to another. */
  keepsVariables(entrant: number): boolean;
}

/** The players of a plan's entrants, each made when it is first needed. */
export class Players {
  private readonly copies: (Copy[] | undefined)[] = [];
  private readonly maker: PlayerMaker;
  private processes: Copy[] = [];
  private readonly closing = new Set<Promise<unknown>>();

  /** By entrant, the options that its copies have played with. */
  private readonly options: string[] = [];
  /** How many copies have been given up for new options. */
  discarded = 0;

  constructor(maker: PlayerMaker) {
    this.maker = maker;
  }

  /** An entrant whose options change, as those of a tuning do, goes on as a new bot. */
  useOptions(contestants: Contestant[]): void {
    for (const { entrant, options } of contestants) {
      if (!this.maker.keepsVariables(entrant)) continue;
      const text = JSON.stringify(options);
      const isNew = (this.options[entrant] ?? text) !== text;
      this.options[entrant] = text;
      if (!isNew) continue;
      for (const copy of this.all.filter(({ playerId }) => entrantOfPlayer(playerId) === entrant)) {
        this.dismiss(copy);
        this.discarded++;
      }
    }
  }

  private addCopy(playerId: number, isApart: boolean): Copy {
    const copy = { playerId, player: this.maker.make(playerId, isApart || this.discarded > 0), lastDeal: -1 };
    this.copies[playerId] ??= [];
    this.copies[playerId].push(copy);
    return copy;
  }

  get(playerId: number): Player {
    return (this.copies[playerId]?.[0] ?? this.addCopy(playerId, false)).player;
  }

  /** Ends the process that would be needed last, which is the newest of those that have got furthest. */
  private makeRoom(seats: SeatRecord[]): void {
    const idle = this.processes.filter(({ player }) => !seats.some((seat) => seat.player === player));
    this.dismiss(idle.reduce((last, copy) => (copy.lastDeal >= last.lastDeal ? copy : last)));
  }

  private dismiss(leaving: Copy): void {
    this.processes = this.processes.filter((copy) => copy !== leaving);
    this.copies[leaving.playerId] = this.copies[leaving.playerId]?.filter((copy) => copy !== leaving);
    const closed = Promise.resolve(leaving.player.close()).finally(() => this.closing.delete(closed));
    this.closing.add(closed);
  }

  private copyNewToDeal(playerId: number, deal: number, seats: SeatRecord[]): Player {
    let copy = this.copies[playerId]?.findLast(({ lastDeal }) => lastDeal < deal);
    if (!copy) {
      if (this.processes.length >= MAX_PROCESSES) this.makeRoom(seats);
      copy = this.addCopy(playerId, true);
      if (copy.player.isProcess) this.processes.push(copy);
    }
    copy.lastDeal = deal;
    return copy.player;
  }

  /** Gives each seat of the record its player. With a `deal`, each user's bot gets a copy that has not met it. */
  takeSeats({ seats }: GameRecord, deal?: number): void {
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];
      seat.playerId = seat.entrant;
      for (let earlier = 0; earlier < i; earlier++) {
        if (seats[earlier].playerId === seat.playerId) seat.playerId += PLAYER_ID_STRIDE;
      }
      const needsCopy = deal !== undefined && this.maker.needsCopies(seat.entrant);
      seat.player = needsCopy ? this.copyNewToDeal(seat.playerId, deal, seats) : this.get(seat.playerId);
    }
  }

  private get all(): Copy[] {
    return this.copies.flatMap((copies) => copies ?? []);
  }

  takeOutput(): [entrant: number, text: string][] {
    return this.all.flatMap(({ player, playerId }) => {
      const text = player.takeOutput();
      return text ? [[entrantOfPlayer(playerId), text] as [number, string]] : [];
    });
  }

  warnings(): [entrant: number, text: string][] {
    return this.all.flatMap(({ player, playerId }) =>
      player.warning ? [[entrantOfPlayer(playerId), player.warning] as [number, string]] : [],
    );
  }

  close(): Promise<unknown> {
    return Promise.all([...this.closing, ...this.all.map(({ player }) => player.close())]);
  }
}
