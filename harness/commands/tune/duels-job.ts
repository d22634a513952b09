import { seededRandom } from "../../../games/random.ts";
import { type BatchResult, type Work, workOnBoards } from "../../core/batch.ts";
import { LeadReader } from "../../core/board-lead.ts";
import { type Contestant, contestantsOf } from "../../core/contestant.ts";
import { dealsOf } from "../../core/deals.ts";
import { amongOthers, type Seats, upTo } from "../../core/lineup.ts";
import { Scoresheet } from "../../core/scoresheet.ts";
import { smallSeed } from "../../core/seeds.ts";
import type { Job } from "../../execution/driver.ts";
import type { TuningHistory } from "../../results/tuning/history.ts";
import { optionsAt } from "../../session/parameters.ts";
import type { TuneRequest } from "../../session/requests/tune.ts";
import type { Duel } from "../../statistics/tuning/duel.ts";
import { proposeDuels } from "../../statistics/tuning/proposals.ts";
import { type Round, roundOf } from "../../statistics/tuning/rounds.ts";
import type { PlayedDuel, Tuning } from "../../store/tuning-folder.ts";
import { DuelScore } from "./duel-score.ts";

/** Both candidates take their random numbers from this name, so that they get the same ones in the same seat. */
const CANDIDATE_SEED_NAME = "one";

/** The games of a duel on each board. Contestants 0 and 1 are the candidates, and any others are the opponents. */
export function duelGames({ session: { game }, opponents }: TuneRequest): Seats[] {
  const { players, seating } = game;
  const sides = [0, 1];
  if (opponents.length === 0) return sides.map((first) => upTo(players).map((seat) => (first + seat) % 2));
  const others = opponents.map((_, i) => i + 2);
  const groups = seating.kind === "pair" ? others.map((opponent) => [opponent]) : [others];
  return groups.flatMap((group) => sides.flatMap((side) => amongOthers(side, group, players)));
}

export interface DuelsOrder {
  /** How many boards the tuning may play. Under --for there is no such limit. */
  boardBudget: number | undefined;
  onDuel(duel: PlayedDuel): void;
  showProgress(): void;
}

/** Plays a tuning's duels round by round, each duel as a work of its own. */
export class DuelsJob implements Job {
  readonly outlivesTimeouts = true;
  /** The boards of all duels so far. */
  boards: number;
  private readonly request: TuneRequest;
  private readonly duels: PlayedDuel[];
  private readonly history: TuningHistory;
  private readonly order: DuelsOrder;
  private readonly leads: LeadReader;
  private readonly scores = new Map<Work, DuelScore>();
  /** These were played before the tuning was resumed with a new budget. */
  private readonly earlier: { rounds: number; boards: number };
  private roundIndex = 0;

  constructor(request: TuneRequest, { duels, manifest }: Tuning, history: TuningHistory, order: DuelsOrder) {
    this.request = request;
    this.duels = duels;
    this.history = history;
    this.order = order;
    this.leads = new LeadReader(duelGames(request), request.session.game.seating, request.ranking);
    this.boards = duels.reduce((sum, duel) => sum + duel.boards, 0);
    this.earlier = manifest.earlier ?? { rounds: 0, boards: 0 };
    for (; this.roundIndex < this.earlier.rounds; this.roundIndex++) history.learn(this.duelsOfThisRound());
  }

  private duelsOfThisRound(): PlayedDuel[] {
    return this.duels.filter((duel) => duel.round === this.roundIndex);
  }

  /** Learns from each round that is complete. Returns the first that is not, with its duels so far. */
  private openRound(): { round: Round; played: PlayedDuel[] } | undefined {
    for (; ; this.roundIndex++) {
      const { boardBudget } = this.order;
      const left = boardBudget === undefined ? undefined : boardBudget - this.earlier.boards;
      const round = roundOf(this.roundIndex - this.earlier.rounds, this.request.parameters.length, left);
      if (!round) return undefined;
      const played = this.duelsOfThisRound();
      if (played.length < round.duels) return { round, played };
      this.history.learn(played);
    }
  }

  /** Learns from all that has been played, once no more will be. Returns whether every round is complete. */
  conclude(): boolean {
    const open = this.openRound();
    if (open) this.history.learn(open.played);
    return open === undefined;
  }

  private contestantsFor(points: Duel["points"]): Contestant[] {
    const { plan, parameters } = this.request;
    const contestants = contestantsOf(plan, [CANDIDATE_SEED_NAME, CANDIDATE_SEED_NAME]);
    for (const [side, point] of points.entries()) {
      contestants[side].options = { ...contestants[side].options, ...optionsAt(parameters, point) };
    }
    return contestants;
  }

  nextWork(): Work[] {
    const open = this.openRound();
    if (!open) return [];
    const { round, played } = open;
    const { session, plan, split, ranking } = this.request;
    // The same duels always lead to the same proposals, so a resumed round goes on with those that are left.
    const random = seededRandom(smallSeed(session.seed), -3 - this.roundIndex);
    const proposed = proposeDuels(this.history.tuner, round.duels, round.boards, random).slice(played.length);
    return proposed.map((points, i) => {
      const work = workOnBoards(session.game, {
        plan,
        contestants: this.contestantsFor(points),
        lineup: { games: this.leads.games },
        boards: split?.tuning,
        deals: dealsOf(session.game, split?.tuningBoards),
        boardsBefore: this.boards + i * round.boards,
        boardCount: round.boards,
        wanted: { sheet: true },
      });
      this.scores.set(work, new DuelScore({ round: this.roundIndex, points, boards: round.boards }, ranking));
      return work;
    });
  }

  take(result: BatchResult, work: Work): void {
    const score = this.scores.get(work) as DuelScore;
    const sheet = new Scoresheet(this.request.session.game, result.sheet);
    score.add(result, [...this.leads.readAll(sheet)], this.leads.games.length);
    if (result.stalled === undefined && result.to < work.to) return;
    this.scores.delete(work);
    const duel = score.result(this.duels.at(-1));
    this.duels.push(duel);
    this.boards += duel.boards;
    this.order.onDuel(duel);
  }

  showProgress(): void {
    this.order.showProgress();
  }
}
