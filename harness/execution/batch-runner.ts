import { performance } from "node:perf_hooks";
import { hashText } from "../../games/random.ts";
import { type Batch, type FaultRecord, ITEM, NOBODY } from "../core/batch.ts";
import type { Heartbeat } from "../core/heartbeat.ts";
import type { OpenGame } from "../core/open-game.ts";
import type { Plan } from "../core/plan.ts";
import { type Fault, type Player, ranOutOfTime, startUpMs } from "../core/player.ts";
import { Referee } from "../core/referee.ts";
import { Scorer } from "../core/scorer.ts";
import { seedOfBoard, seedOfPlayer } from "../core/seeds.ts";
import type { Supervisor } from "../players/child.ts";
import { makePlayer } from "../players/make-player.ts";
import { RowWriter } from "../store/row-writer.ts";
import { type BatchBuffer, GAMES_DONE, MOVES, STALLED, STREAK } from "./batch-buffer.ts";

/** A batch that turns out slow returns what it has, so that progress, Ctrl-C and checkpoints stay prompt. */
const PATIENCE_MS = 1000;

/** Why the last worker on a sheet was ended. */
export interface ThreadFault {
  entrant: number;
  fault: Fault;
}

/** A plan's game and players, set up in one thread and kept from batch to batch. */
export class BatchRunner {
  readonly game: OpenGame;
  readonly players: Player[];
  private readonly plan: Plan;
  private readonly referee: Referee;
  private readonly rows: RowWriter;
  private readonly labelHashes: number[];
  /** Faults that have yet to cost their entrants a game. */
  private readonly owed = new Map<number, Fault>();

  constructor(plan: Plan, game: OpenGame, assets: string, heartbeat: Heartbeat, supervisor: Supervisor) {
    const { moveTimeMs } = plan.limits;
    this.plan = plan;
    this.game = game;
    this.players = plan.entrants.map((_, entrant) =>
      makePlayer(plan, game, assets, { entrant, heartbeat, supervisor, startUpMs: startUpMs(moveTimeMs) }),
    );
    this.referee = new Referee(game, game.players, heartbeat, moveTimeMs);
    this.rows = new RowWriter(plan, game);
    this.labelHashes = plan.entrants.map(({ label }) => hashText(label));
  }

  /** Fills the sheet from wherever it stands. */
  async play(batch: Batch, sheet: BatchBuffer, threadFault: ThreadFault | undefined): Promise<void> {
    const game = this.game;
    const { seatings } = batch;
    const { control, tally } = sheet;
    const scorer = new Scorer(tally, batch, game);
    const deadline = performance.now() + (threadFault ? 0 : PATIENCE_MS);
    this.referee.sheet = sheet;
    if (threadFault) this.owed.set(threadFault.entrant, threadFault.fault);

    for (let index = tally.boards; index < batch.to - batch.from; index++) {
      const number = batch.from + index;
      const board = batch.boards ? batch.boards[index] : this.game.board(number);
      const perfectPlay = game.solve?.(board);
      const boardSeed =
        batch.fixedSeed === undefined ? seedOfBoard(this.plan.seed, number) : seedOfBoard(batch.fixedSeed, 1);
      this.rows.beginBoard(number, board);
      for (let game = control[GAMES_DONE] - index * seatings.length; game < seatings.length; game++) {
        this.seat(seatings[game], boardSeed, batch.salt ?? 0);
        const playing = this.collectDebt() ? undefined : this.referee.play(board, perfectPlay);
        if (playing) await playing;
        this.record(sheet, batch.firstGame + control[GAMES_DONE], number);
        if (control[STALLED] > 0) return;
      }
      this.rows.writeBoard(sheet.boards, perfectPlay?.value(game.boards.start(board)));
      scorer.addBoard(board, sheet.items, index * seatings.length * ITEM.fields);
      if (!sheet.hasRoomForBoard() || performance.now() > deadline) return;
    }
  }

  private seat(seating: number[], boardSeed: number, salt: number): void {
    for (let seat = 0; seat < seating.length; seat++) {
      const side = this.referee.sides[seat];
      side.entrant = seating[seat];
      side.player = this.players[side.entrant];
      side.seed = seedOfPlayer(boardSeed, seating, this.labelHashes, seat) ^ (side.entrant === 0 ? salt : 0);
    }
  }

  /** Forfeits the game as it stands on the sheet, if one of its players brought down the last worker. */
  private collectDebt(): boolean {
    if (this.owed.size === 0) return false;
    const { referee } = this;
    const seat = referee.sides.findIndex(({ entrant }) => this.owed.has(entrant));
    if (seat < 0) return false;
    referee.fault = this.owed.get(referee.sides[seat].entrant);
    referee.forfeiter = seat;
    for (const side of referee.sides) side.ms = Number.NaN;
    return this.owed.delete(referee.sides[seat].entrant);
  }

  private record(sheet: BatchBuffer, game: number, board: number): void {
    const { sides, fault, forfeiter, state } = this.referee;
    const { items, control, tally } = sheet;
    const at = control[GAMES_DONE] * ITEM.fields;
    items[at + ITEM.forfeiter] = fault ? forfeiter : NOBODY;
    for (let seat = 0; seat < sides.length; seat++) {
      const side = sides[seat];
      items[at + ITEM.score + seat] = fault ? 0 : this.game.rules.score(state, seat as 0 | 1);
      items[at + ITEM.regret + seat] = side.regret;
      items[at + ITEM.ms + seat] = side.ms;
      if (fault) continue;
      tally.sections.moves[side.entrant] += side.moves;
      tally.sections.perfectMoves[side.entrant] += side.perfectMoves;
      this.countStreak(sheet, side.entrant, false);
    }
    this.rows.writeGame(sheet, game, sides, at, fault?.reason ?? "finished");
    if (fault) {
      const { entrant } = sides[forfeiter];
      const record: FaultRecord = {
        ...fault,
        detail: fault.detail.slice(0, 700),
        output: fault.output?.slice(-1000),
        game,
        board,
        entrant,
        opponent: sides[1 - forfeiter]?.entrant,
        move: control[MOVES] + 1,
      };
      sheet.faults.append(`${JSON.stringify(record)}\n`);
      this.countStreak(sheet, entrant, ranOutOfTime(fault));
    }
    sheet.moves.length = 0;
    control[MOVES] = -1;
    control[GAMES_DONE]++;
  }

  /** A game that the opponent forfeited counts neither way, or two hanging bots would excuse each other. */
  private countStreak({ streaks, control }: BatchBuffer, entrant: number, timedOut: boolean): void {
    const at = entrant * STREAK.fields;
    if (!timedOut) {
      streaks[at + STREAK.broken] = 1;
      streaks[at + STREAK.trailing] = 0;
      return;
    }
    if (!streaks[at + STREAK.broken]) streaks[at + STREAK.leading]++;
    if (++streaks[at + STREAK.trailing] === this.plan.limits.maxTimeouts) control[STALLED] = entrant + 1;
  }

  takeOutput(): [string, string][] {
    const outputs = this.players.map((player, i): [string, string] => [
      this.plan.entrants[i].label,
      player.takeOutput(),
    ]);
    return outputs.filter(([, text]) => text !== "");
  }

  close(): Promise<unknown> {
    return Promise.all(this.players.map((player) => player.close()));
  }
}
