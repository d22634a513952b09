import { LeadReader } from "../../harness/core/board-lead.ts";
import { emptyLedger } from "../../harness/core/ledger.ts";
import { gamesOn, type Seats } from "../../harness/core/lineup.ts";
import type { GameFacts, OpenGame } from "../../harness/core/open-game.ts";
import type { Plan } from "../../harness/core/plan.ts";
import { Scorer } from "../../harness/core/scorer.ts";
import { type GameFigures, Scoresheet } from "../../harness/core/scoresheet.ts";
import { Tally, tallyShape } from "../../harness/core/tally.ts";
import { headToHeadOf, lineupOf, rankingOf, type Schedule, type Tournament } from "../../harness/core/tournament.ts";
import { resultsOf, type TournamentResults } from "../../harness/results/tournament-results.ts";

/** A game's scores by seat, with a bit for each seat that forfeited. */
export interface MadeUpResult {
  scores: number[];
  forfeits?: number;
}

function figuresOf({ scores, forfeits = 0 }: MadeUpResult): GameFigures {
  return {
    forfeits,
    isUnscored: forfeits !== 0 && scores.length <= 2,
    seats: scores.map((score) => ({ score, regret: 0, ms: 0, luck: 0 })),
  };
}

/** A tournament whose games are made up, and then counted and ranked by the real code. Its entrants are called a, b, c and so on. */
export class MadeUpTournament {
  readonly tournament: Tournament;
  private readonly tally: Tally;
  private readonly scorer: Scorer;
  private readonly leads: LeadReader | undefined;

  constructor(game: GameFacts, entrants: number, schedule: Partial<Schedule> = {}) {
    const labels = Array.from({ length: entrants }, (_, i) => String.fromCharCode("a".charCodeAt(0) + i));
    this.tally = new Tally(tallyShape(entrants, game, { rankBy: schedule.rankBy ?? "wins" }));
    this.scorer = new Scorer(this.tally, game);
    this.tournament = {
      plan: { seed: 1, entrants: labels.map((label) => ({ label })), limits: {} } as Plan,
      game: game as OpenGame,
      schedule: { format: schedule.test ? "compare" : "round-robin", boards: Infinity, rankBy: "wins", ...schedule },
      ledger: { ...emptyLedger(), stages: [this.tally] },
    };
    this.leads =
      schedule.test && new LeadReader(lineupOf(this.tournament).games, game.seating, rankingOf(this.tournament));
  }

  playBoard(play: (seats: Seats) => MadeUpResult): void {
    const { tournament, leads } = this;
    const number = this.tally.boards + 1;
    const games = gamesOn(lineupOf(tournament), number);
    const sheet = Scoresheet.of(
      tournament.game,
      games.map((seats) => figuresOf(play(seats))),
    );
    this.scorer.addBoard({ number, games, sheet, traits: [] });
    tournament.ledger.games += games.length;
    if (leads) headToHeadOf(tournament).add(leads.read(sheet));
  }

  /** Plays until the boards are used up or, in a comparison, until its test decides. `dealBoard` is called for each board. */
  play(boards: number, dealBoard: () => (seats: Seats) => MadeUpResult): TournamentResults {
    const { tournament } = this;
    const { test } = tournament.schedule;
    while (this.tally.boards < boards && !(test && headToHeadOf(tournament).state(test).accepted))
      this.playBoard(dealBoard());
    return resultsOf(tournament, true);
  }
}
