import type { RankBy } from "../../games/game.ts";
import type { Random } from "../../games/random.ts";
import { pick, shuffle } from "../../games/random.ts";
import { nextSlate, type PlannedMatch, type Roster } from "../../harness/commands/league/next-slate.ts";
import { LeagueTallies } from "../../harness/core/league-tallies.ts";
import { everyPairing } from "../../harness/core/lineup.ts";
import { rankingFor } from "../../harness/core/ranking.ts";
import { Scorer } from "../../harness/core/scorer.ts";
import { cellsPerGame, Scoresheet } from "../../harness/core/scoresheet.ts";
import { Tally, tallyShape } from "../../harness/core/tally.ts";
import { ratingModel } from "../../harness/results/league/rate.ts";
import { estimatesOf, type LeagueRatings } from "../../harness/statistics/league/ratings.ts";
import { ELO_PER_LOGIT, expectedShare, fitStrengths } from "../../harness/statistics/ratings.ts";
import { madeUpGame } from "./made-up-game.ts";

/** How many Elo better one version does against another than their strengths say. It is for two seats only. */
export type Misfit = (a: number, b: number) => number;

/** Each version has a style, which beats some others and loses to some, as in rock, paper, scissors. */
export function styles(versions: number, elo: number, random: Random): Misfit {
  const angles = Array.from({ length: versions }, () => 2 * Math.PI * random());
  return (a, b) => elo * Math.sin(angles[a] - angles[b]);
}

/** The first version has a weakness, which every third one exploits. */
export function exploits(elo: number): Misfit {
  const gain = (a: number, b: number) => (b === 0 && a % 3 === 1 ? elo : 0);
  return (a, b) => gain(a, b) - gain(b, a);
}

/** A league of made-up versions, played by the real schedule and rated by the real fit. */
export class SimulatedLeague {
  readonly tallies: LeagueTallies;
  readonly roster: Roster;
  /** Whether two versions play a board alike, as deterministic copies of one bot do. They then draw every game on it. */
  playAlike = (_a: number, _b: number) => false;
  private readonly elo: number[];
  private readonly random: Random;
  private readonly misfit: Misfit;

  constructor(elo: number[], random: Random, players = 2, rankBy: RankBy = "wins", misfit: Misfit = () => 0) {
    const game = madeUpGame(players);
    this.elo = elo;
    this.misfit = misfit;
    this.random = random;
    this.tallies = new LeagueTallies(new Tally(tallyShape(elo.length, game, { rankBy, isLeague: true })), []);
    const model = ratingModel(game, rankingFor(rankBy, game.seating));
    this.roster = { active: [...elo.keys()], game, model, boardsPerMatch: Infinity };
  }

  get boards(): number {
    return this.tallies.total.boards;
  }

  get ratings(): LeagueRatings {
    return this.roster.model.rate(this.tallies, this.roster.active);
  }

  /** Scores are in logits, and each two seats follow Elo's formula. A version keeps its luck from game to game on a third of the boards. */
  play({ versions, boards }: PlannedMatch): void {
    const { random, elo } = this;
    const { game } = this.roster;
    const { games } = game.seating.match();
    const tally = new Tally(tallyShape(versions.length, game, this.tallies.total.shape));
    const scorer = new Scorer(tally, game);
    const sheet = new Scoresheet(game, new Float64Array(games.length * cellsPerGame(game.players)));
    const draw = (version: number) => elo[version] / ELO_PER_LOGIT - Math.log(-Math.log(random()));
    for (let number = 1; number <= boards; number++) {
      const kept = random() < 1 / 3 ? versions.map(draw) : undefined;
      const isDrawn = this.playAlike(versions[0], versions[1]);
      for (const [i, seats] of games.entries()) {
        const figures = seats.map((place, seat) => {
          const edge = this.misfit(versions[place], versions[seats[(seat + 1) % seats.length]]) / ELO_PER_LOGIT / 2;
          const score = isDrawn ? 0 : (kept?.[place] ?? draw(versions[place])) + edge;
          return { score, regret: 0, ms: 0, luck: 0 };
        });
        sheet.write(i, { forfeits: 0, seats: figures });
      }
      scorer.addBoard({ number, games, sheet, traits: [] });
    }
    this.tallies.add(versions, tally);
  }

  /** Up to this many boards in all, or until `isDone`. */
  playUpTo(boards: number, isDone = (_ratings: LeagueRatings) => false): void {
    while (this.boards < boards) {
      const { ratings } = this;
      if (isDone(ratings)) return;
      for (const match of nextSlate(this.tallies, ratings, this.roster, this.boards, boards - this.boards))
        this.play(match);
    }
  }

  /** Each board goes to any pairing with the same chance. */
  playAtRandomUpTo(boards: number): void {
    const matches = everyPairing(this.elo.length).map((versions) => ({ versions, boards: 0 }));
    for (let board = this.boards; board < boards; board++) pick(this.random, matches).boards++;
    for (const match of matches) if (match.boards > 0) this.play(match);
  }

  /** What an endless round robin would give, around the mean of all. */
  get truth(): number[] {
    const { elo, misfit, roster } = this;
    const { length } = elo;
    const lead = (a: number, b: number) => (elo[a] - elo[b] + misfit(a, b)) / ELO_PER_LOGIT;
    if (roster.model.kind === "wins") {
      const scores = everyPairing(length).map(([a, b]) => ({ a, b, games: 1, points: expectedShare(lead(a, b)) }));
      return fitStrengths(length, scores).strengths.map((strength) => strength * ELO_PER_LOGIT);
    }
    const overOthers = (figure: (a: number, b: number) => number) =>
      elo.map((_, a) => elo.reduce((sum, _, b) => (a === b ? sum : sum + figure(a, b) / (length - 1)), 0));
    if (roster.model.kind === "leads") return overOthers(lead);
    const scores = overOthers((a, b) => (elo[a] + misfit(a, b) / 2) / ELO_PER_LOGIT);
    return scores.map((score) => score - scores.reduce((sum, each) => sum + each) / length);
  }

  /** The share of the versions whose intervals hold the truth. */
  coverage(): number {
    const { truth, roster } = this;
    const estimates = estimatesOf(this.ratings, roster.active, roster.active);
    return (
      estimates.filter(({ low = Infinity, high = 0 }, i) => low <= truth[i] && truth[i] <= high).length / truth.length
    );
  }
}

/** Versions that each gain this many Elo on the next, in any order. */
export const ladder = (versions: number, step: number, random: Random) =>
  shuffle(
    random,
    Array.from({ length: versions }, (_, i) => i * step),
  );
