import type { Seat } from "../../../games/game.ts";
import type { Work } from "../../core/batch.ts";
import { duelOn } from "../../core/batch.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { ranOutOfTime } from "../../core/fault.ts";
import type { FaultRecord } from "../../core/game-record.ts";
import { hasForfeited } from "../../core/game-record.ts";
import { halfPoints, ITEM, itemSize, leadIn } from "../../core/meeting.ts";
import { haveResult } from "../../core/table.ts";
import { amongOthers } from "../../core/table-schedule.ts";
import { dispatch } from "../../execution/dispatch.ts";
import type { Executor } from "../../execution/executor.ts";
import { rounded } from "../../statistics/rounded.ts";
import type { Duel } from "../../statistics/tuning/duel.ts";
import { optionsAt } from "./parameters.ts";
import type { Setup } from "./setup.ts";

/** A duel as the folder keeps it. */
export interface PlayedDuel extends Duel {
  round: number;
  /** Its candidates' first fault. */
  fault?: string;
}

/** The games on each board. Places 0 and 1 are the candidates, and any others the opponents. */
export function duelSeatings({ game: { players }, plan }: Setup): number[][] {
  const opponents = plan.entrants.slice(2).map((_, i) => i + 2);
  if (opponents.length === 0)
    return [0, 1].map((first) => Array.from({ length: players }, (_, seat) => (first + seat) % 2));
  const tables = players === 2 ? opponents.map((opponent) => [opponent]) : [opponents];
  return tables.flatMap((others) => [0, 1].flatMap((side) => amongOthers(side, others, players)));
}

/** Sums up the games of one duel. */
class DuelScore {
  readonly forfeits: [number, number] = [0, 0];
  private readonly setup: Setup;
  private readonly seatings: number[][];
  private leads = 0;
  private counted = 0;

  constructor(setup: Setup, seatings: number[][]) {
    this.setup = setup;
    this.seatings = seatings;
  }

  /** What a game was worth to a seat: by wins, its share of the points. */
  private worth(items: Float64Array, at: number, seat: Seat): number {
    const { rankBy, game } = this.setup;
    const own = at + seat * ITEM.perSeat;
    if (rankBy === "regret") return -items[own + ITEM.regret];
    if (rankBy === "score" || game.players === 1)
      return (
        (game.measure.best === "lowest" ? -1 : 1) *
        (items[own + ITEM.score] - (rankBy === "wins" ? 0 : items[own + ITEM.luck]))
      );
    let sum = 0;
    for (let other = 0; other < game.players; other++) {
      if (other === seat) continue;
      const hasResult = haveResult(items[at + ITEM.forfeits], seat, other, game.rules.playsOnAfterFault === true);
      if (rankBy === "wins") sum += hasResult ? halfPoints(items, at, seat, other) / 2 : 0.5;
      else sum += leadIn(items, at, ITEM.score, seat, other) - leadIn(items, at, ITEM.luck, seat, other);
    }
    return sum / (game.players - 1);
  }

  addBoard(items: Float64Array): void {
    const { rankBy, game } = this.setup;
    const forfeits = [0, 0];
    let [lead, seats, isWhole] = [0, 0, true];
    for (const [index, seating] of this.seatings.entries()) {
      const at = index * itemSize(game.players);
      isWhole &&= items[at + ITEM.forfeits] === 0;
      for (const [seat, side] of seating.entries()) {
        if (side > 1) continue;
        forfeits[side] += Number(hasForfeited(items[at + ITEM.forfeits], seat));
        lead += (1 - 2 * side) * this.worth(items, at, seat);
        seats += side;
      }
    }
    for (const side of [0, 1]) this.forfeits[side] += forfeits[side];
    if (rankBy !== "wins" && !isWhole) return;
    this.leads +=
      rankBy === "wins" && game.players === 1 ? Math.sign(isWhole ? lead : forfeits[1] - forfeits[0]) : lead / seats;
    this.counted++;
  }

  get lead(): number | null {
    return rounded(this.leads / this.counted, 9);
  }
}

export interface RoundToPlay {
  index: number;
  points: Duel["points"][];
  boardsEach: number;
  /** That of the first of these duels. */
  firstBoard: number;
}

/** Plays a round's duels, and yields them in order. */
export async function* playDuels(
  setup: Setup,
  executor: Executor,
  { index, points, boardsEach, firstBoard }: RoundToPlay,
  signal: AbortSignal,
): AsyncGenerator<PlayedDuel> {
  const { plan, parameters, game, rankBy } = setup;
  const seatings = duelSeatings(setup);
  const [one, other, ...opponents] = contestantsOf(plan);
  // With one key, both sides get the same random numbers in the same seat.
  const candidates = points.flatMap((pair) =>
    [one, other].map((side, i) => ({
      ...side,
      seedKey: one.seedKey,
      options: { ...side.options, ...optionsAt(parameters, pair[i]) },
    })),
  );
  const duels = { firstBoard, boardsEach };
  const from = (firstBoard - 1) * seatings.length;
  const whole: Work = {
    ...{ plan, seatings, duels, from, to: from + points.length * boardsEach * seatings.length, firstGame: from + 1 },
    contestants: [...candidates, ...opponents],
    orders: points.map((_, duel) => [2 * duel, 2 * duel + 1, ...opponents.map((_, i) => candidates.length + i)]),
    ...{ shape: { entrants: 0, bands: 0, scores: 0 }, meetings: [], grain: 1, rows: false, itemise: true },
    boards: setup.split?.tuning,
  };
  const size = itemSize(game.players);
  const board = new Float64Array(seatings.length * size);
  let score = new DuelScore(setup, seatings);
  let faults: FaultRecord[] = [];
  for await (const result of dispatch(executor, whole, signal)) {
    faults = faults.concat(result.faults);
    for (let played = result.from; played < result.to; played++) {
      const place = played % seatings.length;
      for (let i = 0; i < size; i++) board[place * size + i] = result.items?.[(played - result.from) * size + i] ?? 0;
      if (place < seatings.length - 1) continue;
      const number = (played + 1) / seatings.length;
      const timeout = faults.find((fault) => fault.board <= number && ranOutOfTime(fault));
      if (!timeout) score.addBoard(board);
      if ((number + 1 - firstBoard) % boardsEach !== 0) continue;
      const duel = duelOn(duels, number);
      const own = faults.find(
        (fault) => fault.game <= (timeout?.game ?? played + 1) && fault.entrant < candidates.length,
      );
      const side = timeout && timeout.entrant < candidates.length ? timeout.entrant % 2 : undefined;
      if (side !== undefined) score.forfeits[side]++;
      const lead = side !== undefined && rankBy === "wins" ? 2 * side - 1 : score.lead;
      yield {
        round: index,
        points: points[duel],
        boards: boardsEach,
        lead,
        forfeits: score.forfeits,
        fault: own && `${own.reason}: ${own.detail}`,
      };
      score = new DuelScore(setup, seatings);
      faults = faults.filter((fault) => fault.board > number);
    }
  }
}
