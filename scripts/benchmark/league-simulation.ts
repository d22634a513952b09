import type { RankBy } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { pick, shuffle } from "../../games/random.ts";
import { matchLineup, Results } from "../../harness/commands/league/matches.ts";
import type { Field, PlannedMatch } from "../../harness/commands/league/next-round.ts";
import { nextRound } from "../../harness/commands/league/next-round.ts";
import { rate } from "../../harness/commands/league/rate.ts";
import { estimatesOf } from "../../harness/commands/league/show.ts";
import { everyPairing } from "../../harness/core/lineups.ts";
import { ITEM, itemSize } from "../../harness/core/meeting.ts";
import type { OpenGame } from "../../harness/core/open-game.ts";
import { Scorer } from "../../harness/core/scorer.ts";
import { Tally, tallyShape } from "../../harness/core/tally.ts";
import type { Standing } from "../../harness/statistics/league/standing.ts";
import { ELO_PER_LOGIT } from "../../harness/statistics/ratings.ts";

/** A league of made-up versions, played by the real schedule and rated by the real fit. */
export class SimulatedLeague {
  readonly results: Results;
  readonly field: Field;
  private readonly game: OpenGame;
  private readonly elo: number[];
  private readonly random: Random;

  constructor(elo: number[], random: Random, players = 2, rankBy: RankBy = "wins") {
    this.elo = elo;
    this.random = random;
    this.game = { players, rules: {}, boards: { traits: {} }, measure: { best: "highest" } } as OpenGame;
    this.results = new Results(new Tally(tallyShape(elo.length, this.game)), []);
    this.field = { active: [...elo.keys()], players, rankBy, listed: Infinity };
  }

  get boards(): number {
    return this.results.total.boards;
  }

  get standing(): Standing {
    return rate(this.results, this.field.rankBy, this.game.players);
  }

  /** Scores are in logits, and each two seats follow Elo's formula. A version keeps its luck from game to game on a third of the boards. */
  play({ versions, boards }: PlannedMatch): void {
    const { game, random, elo } = this;
    const lineup = { ...matchLineup(game.players), orders: undefined };
    const tally = new Tally(tallyShape(versions.length, game));
    const scorer = new Scorer({ tally }, lineup, game);
    const size = itemSize(game.players);
    const items = new Float64Array(lineup.seatings.length * size);
    const draw = (version: number) => elo[version] / ELO_PER_LOGIT - Math.log(-Math.log(random()));
    for (let board = 0; board < boards; board++) {
      const kept = random() < 1 / 3 ? versions.map(draw) : undefined;
      for (const [i, seating] of lineup.seatings.entries()) {
        for (const [seat, place] of seating.entries())
          items[i * size + ITEM.score + seat * ITEM.perSeat] = kept?.[place] ?? draw(versions[place]);
      }
      scorer.addBoard(undefined, items, 0);
    }
    this.results.add(versions, tally);
  }

  /** Up to this many boards in all, or until `isDone`. */
  playUpTo(boards: number, isDone = (_standing: Standing) => false): void {
    while (this.boards < boards) {
      const { standing } = this;
      if (isDone(standing)) return;
      for (const match of nextRound(this.results, standing, this.field, this.boards, boards - this.boards))
        this.play(match);
    }
  }

  /** Each board goes to any pairing with the same chance. */
  playAtRandomUpTo(boards: number): void {
    const matches = everyPairing(this.elo.length).map((versions) => ({ versions, boards: 0 }));
    for (let board = this.boards; board < boards; board++) pick(this.random, matches).boards++;
    for (const match of matches) if (match.boards > 0) this.play(match);
  }

  /** The share of the versions whose intervals hold the truth, both around the mean of all. */
  coverage(): number {
    const { elo, standing } = this;
    const centred = (values: number[]) =>
      values.map((value) => value - values.reduce((sum, each) => sum + each) / values.length);
    const unit = this.field.rankBy === "wins" ? 1 : ELO_PER_LOGIT;
    const truth = centred(elo).map((value) => value / unit);
    return (
      estimatesOf(standing, this.field.active, undefined).filter(
        ({ low = Infinity, high = 0 }, i) => low <= truth[i] && truth[i] <= high,
      ).length / elo.length
    );
  }
}

/** Versions that each gain this many Elo on the next, in any order. */
export const ladder = (versions: number, step: number, random: Random) =>
  shuffle(
    random,
    Array.from({ length: versions }, (_, i) => i * step),
  );
