import type { GameParts, Seat } from "../../../games/game.ts";
import type { GameState } from "../../../games/game-state.ts";
import { boardText } from "../../base/board-text.ts";
import { costText } from "../../base/cost-text.ts";
import { amount, counted } from "../../base/figures.ts";
import type { Fault } from "../../core/fault.ts";
import type { GameRecord, SeatRecord } from "../../core/game-record.ts";
import type { RefereeHooks } from "../../core/referee.ts";
import { bestOther } from "../../core/scoresheet.ts";
import type { Dialogue } from "../../players/dialogue.ts";
import { LEFT } from "../../players/person-player.ts";

/** Tells a person about a game: before it begins, after the opponents' moves, and at its end. */
export class Commentary implements RefereeHooks {
  private readonly dialogue: Dialogue;
  private readonly game: GameParts;
  private readonly record: GameRecord;
  private readonly position: GameState;
  private readonly seat: Seat;
  /** The names are listed by seat, and the person's name is "you". */
  private readonly names: string[];
  private readonly mistakes: string[] = [];
  /** Simultaneous moves are told only once all are in. */
  private untold: string[] = [];
  /** This is the person's total regret before the move at hand. A rise in it shows a mistake. */
  private regret = 0;

  constructor(
    dialogue: Dialogue,
    game: GameParts,
    record: GameRecord,
    position: GameState,
    seat: Seat,
    names: string[],
  ) {
    this.position = position;
    this.dialogue = dialogue;
    this.game = game;
    this.record = record;
    this.seat = seat;
    this.names = names;
  }

  introduce(): void {
    const { boards, display, solve } = this.game;
    const sentences: string[] = [];
    const traits = Object.entries(boards.traits);
    if (traits.length > 0 && !display.drawsEveryMove) {
      const values = traits.map(([name, trait]) => {
        // A trait of one letter is written as a capital, as the rules write N and K.
        const title = name.length > 1 ? name : name.toUpperCase();
        return `${title} = ${trait.of(this.record.board)}`;
      });
      sentences.push(`${values.join(", ")}.`);
    }
    if (display.howToMove) sentences.push(display.howToMove);
    this.dialogue.say(sentences.join(" "));
    if (display.prompt) return;
    const offersHints = solve !== undefined && !this.hasSecretsOrChance;
    this.dialogue.say(offersHints ? "Type ? for a hint, or q to stop." : "Type q to stop.");
  }

  /** In a game that hides something, moves, totals and hints could give it away, so they are not told. */
  private get hasSecretsOrChance(): boolean {
    return this.game.display.drawFor !== undefined;
  }

  beforeMove({ index, regret }: SeatRecord, move: unknown): void {
    const { perfectPlay, moves } = this.record;
    if (index !== this.seat || !perfectPlay || regret === this.regret) return;
    const { notation, measure } = this.game;
    const played = notation.moveText(move);
    const best = notation.moveText(perfectPlay.best(this.position.state));
    const cost = costText(regret - this.regret, measure.unit);
    this.mistakes.push(`  move ${moves.count}: ${played} cost ${cost}; the best was ${best}`);
    this.regret = regret;
  }

  afterMove({ index }: SeatRecord, move: unknown): void {
    const { display, notation } = this.game;
    if (index !== this.seat && !display.prompt) {
      const action = this.hasSecretsOrChance ? "has moved" : `plays ${notation.moveText(move)}`;
      this.untold.push(`${this.names[index]} ${action}.`);
    }
    if (this.position.hasWaitingMoves || this.untold.length === 0) return;
    if (this.showsTotals()) this.untold.push(`Totals: ${this.totals()}.`);
    this.dialogue.say(this.untold.join(" "));
    this.untold = [];
  }

  private showsTotals(): boolean {
    if (this.hasSecretsOrChance) return false;
    if (!this.game.display.drawsEveryMove) return true;
    // Many games have no score until they end, and a list of zeros would say nothing.
    return this.scores().some((score) => score !== 0);
  }

  afterOutcome(text: string): void {
    if (!this.hasSecretsOrChance) this.dialogue.say(`Chance gives ${text}.`);
  }

  private scores(): number[] {
    return this.names.map((_, seat) => this.game.rules.score(this.position.state, seat));
  }

  /** Lists everyone's score, with the person's first. */
  private totals(): string {
    const totals = this.scores().map((score, seat) => `${this.names[seat]} ${amount(score)}`);
    return [totals[this.seat], ...totals.toSpliced(this.seat, 1)].join(", ");
  }

  private faultText({ reason, detail, rule }: Fault): string {
    const { board, forfeiter } = this.record;
    const { boards, display, measure } = this.game;
    const hasBoard = !display.prompt;
    if (forfeiter !== this.seat) {
      const forfeit = `${this.names[forfeiter]} forfeits (${reason}): ${detail}.`;
      return hasBoard && this.names.length === 2 ? `${forfeit} You win.` : forfeit;
    }
    const unit = measure.distribution === undefined ? "moves" : measure.unit;
    const why =
      rule === LEFT
        ? "Stopped before the end."
        : `You did not finish within the limit of ${boards.maxMoves(board)} ${unit}.`;
    return hasBoard && !this.hasSecretsOrChance ? `${why} The board was: ${boardText(boards.record(board))}` : why;
  }

  private endingText(): string {
    const { board, perfectPlay } = this.record;
    const { display, boards, measure } = this.game;
    const scores = this.scores();
    const own = scores[this.seat];
    if (display.ending) return display.ending(this.position.state);
    if (scores.length > 1) {
      const other = bestOther(scores, this.seat);
      if (own > other) return `You win: ${this.totals()}.`;
      if (own < other) return `You lose: ${this.totals()}.`;
      return `A draw: ${this.totals()}.`;
    }
    const finished = `Finished with ${amount(own)} ${measure.unit}`;
    if (!perfectPlay) return `${finished}.`;
    const best = amount(perfectPlay.value(boards.start(board)));
    if (this.game.rules.chance) return `${finished}; perfect play averages ${best}.`;
    return `${finished}; the best possible is ${best}.`;
  }

  conclude(): void {
    const { dialogue, mistakes } = this;
    const { fault, perfectPlay, seats } = this.record;
    if (this.record.isAtMoveLimit) dialogue.say("The game has reached its limit of moves.");
    dialogue.say(fault ? this.faultText(fault) : this.endingText());
    if (!perfectPlay || seats[this.seat].moves === 0 || this.hasSecretsOrChance) return;
    if (mistakes.length === 0) dialogue.say("You made no mistakes.");
    else dialogue.say([`You made ${counted(mistakes.length, "mistake")}:`, ...mistakes].join("\n"));
  }
}
