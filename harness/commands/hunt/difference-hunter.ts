import type { Seed } from "../../../games/random.ts";
import { contestantsOf } from "../../core/contestant.ts";
import { ranOutOfMoves } from "../../core/fault.ts";
import { amongOthers, type Seats } from "../../core/lineup.ts";
import type { NumberedBoards } from "../../core/open-game.ts";
import { Review } from "../../core/review.ts";
import { type PlayedGame, playEach } from "../../execution/trial.ts";
import type { Difference } from "../../store/bench-file.ts";
import { seatAndOpponentOf } from "./boards-and-opponents.ts";
import { type Caught, Hunter, type Outcome } from "./hunter.ts";

/** These are the places of the two in the plan. Their opponents follow. */
const BOT = 0;
const OTHER = 1;
/** A player's random numbers follow from the names of all in its game, so the two play under one name. */
const SEED_NAMES = ["subject", "subject"];

export interface CaughtDifference extends Caught {
  difference: Difference;
  /** Whether the bot's choice is known to be the worse of the two. */
  isWorse: boolean;
}

interface Choice {
  text: string;
  cost: number | null;
  isFault: boolean;
}

/** The fault with which one of the two ended its own game, if it did. */
function ownFault({ fault }: PlayedGame, entrant: number) {
  return fault?.entrant === entrant && !ranOutOfMoves(fault) ? fault : undefined;
}

/** Has the plan's first two entrants play the same games, and looks for the first move in which those differ. */
export class DifferenceHunter extends Hunter<CaughtDifference> {
  /** In this many games both faulted at the same move, so that the rest could not be compared. */
  sharedFaults = 0;
  /** While this is true, a difference that does not cost the bot more is only kept as the fallback. */
  private wantsWorse = this.session.game.hasSolver;
  private fallback: CaughtDifference | undefined;

  /** Each game of the bot is followed by the same game with the other in its seat. */
  private games(): Seats[] {
    const { seating, players } = this.session.game;
    if (seating.kind === "solo") return [[BOT], [OTHER]];
    const opponents = [...this.plan.entrants.keys()].slice(OTHER + 1);
    return opponents
      .flatMap((opponent) => amongOthers(BOT, [opponent], players))
      .flatMap((seated) => [seated, seated.map((entrant) => (entrant === BOT ? OTHER : entrant))]);
  }

  private reviewUpTo({ board, chanceSeed, moves }: PlayedGame, count: number): Review {
    const review = new Review(this.session.game, board, chanceSeed);
    for (const move of moves.slice(0, count)) review.play(move);
    return review;
  }

  /** Returns what an entrant did after the first `count` moves, or undefined if someone else ended its game there. */
  private choiceAfter(count: number, played: PlayedGame, entrant: number): Choice | undefined {
    const move = played.moves.at(count);
    if (move !== undefined) {
      return { text: move, cost: this.reviewUpTo(played, count).play(move).regret ?? null, isFault: false };
    }
    const fault = ownFault(played, entrant);
    return fault && { text: `none (${fault.reason}: ${fault.detail})`, cost: null, isFault: true };
  }

  private compare(played: PlayedGame, twin: PlayedGame, seed: Seed): CaughtDifference | undefined {
    const { game } = this.session;
    const { moves, seat } = played;
    let shared = 0;
    while (shared < moves.length && moves[shared] === twin.moves[shared]) shared++;

    const ownChoice = this.choiceAfter(shared, played, BOT);
    const otherChoice = this.choiceAfter(shared, twin, OTHER);
    if (!ownChoice || !otherChoice) return undefined;
    if (ownChoice.isFault && otherChoice.isFault) {
      this.sharedFaults++;
      return undefined;
    }
    const review = this.reviewUpTo(played, shared);
    // An opponent that does not repeat itself can make the games differ too. A fault may come out of turn, in the
    // set-up.
    if (review.turn !== seat && !ownChoice.isFault && !otherChoice.isFault) return undefined;

    const difference = {
      board: game.boards.record(played.board),
      ...seatAndOpponentOf(played, this.plan),
      moves: moves.slice(0, shared),
      position: game.display.draw(review.state),
      move: ownChoice.text,
      other_move: otherChoice.text,
      cost: ownChoice.cost,
      other_cost: otherChoice.cost,
      cost_unit: this.session.game.measure.unit,
    };
    const costsMore = !otherChoice.isFault && (ownChoice.cost ?? 0) > (otherChoice.cost ?? 0);
    return { played, seed, difference, isWorse: ownChoice.isFault || costsMore };
  }

  async try(boards: unknown[], seed: Seed, deadline?: AbortSignal): Promise<CaughtDifference | undefined> {
    const { plan, tried } = this;
    const games = this.games();
    const trial = { plan, contestants: contestantsOf(plan, SEED_NAMES), boards, games, fixedSeed: seed };
    let ofBot: PlayedGame | undefined;
    let caught: CaughtDifference | undefined;
    await playEach(this.driver, this.session.game, trial, (played) => {
      tried.games++;
      if (played.seated === games[0]) tried.boards++;
      if (played.seated.includes(BOT)) {
        ofBot = played;
        return undefined;
      }
      const found = ofBot && this.compare(ofBot, played, seed);
      this.fallback ??= found;
      if (found?.isWorse || !this.wantsWorse) caught = found;
      return caught || deadline?.aborted ? "stop" : undefined;
    });
    return caught;
  }

  override async search(sources: NumberedBoards[], maxBoards: number, deadline: AbortSignal) {
    return (await super.search(sources, maxBoards, deadline)) ?? this.fallback;
  }

  override async shrink(found: CaughtDifference, deadline: AbortSignal): Promise<CaughtDifference> {
    if (found.isWorse || !this.wantsWorse) return super.shrink(found, deadline);
    this.wantsWorse = false;
    const smallest = await super.shrink(found, deadline);
    // Another game on the small board may cost the bot more, and that is the one which playing the board again shows.
    this.wantsWorse = true;
    return (await this.try([smallest.played.board], smallest.seed, deadline)) ?? smallest;
  }

  override async playOnly(board: [unknown]): Promise<Outcome<CaughtDifference>> {
    const outcome = await super.playOnly(board);
    return { ...outcome, caught: outcome.caught ?? this.fallback };
  }
}
