import type { GameParts, Seat } from "../../../games/game.ts";
import type { GameState } from "../../../games/game-state.ts";
import { boardText } from "../../base/board-text.ts";
import { amount, counted } from "../../base/figures.ts";
import type { Fault } from "../../core/fault.ts";
import type { GameRecord, SeatRecord } from "../../core/game-record.ts";
import type { RefereeHooks } from "../../core/referee.ts";
import { bestOther } from "../../core/table.ts";
import type { Dialogue } from "../../players/dialogue.ts";
import { LEFT } from "../../players/person-player.ts";

/** What a person is told about a game: before it, after the opponent's moves, and at its end. */
export class Commentary implements RefereeHooks {
  private readonly dialogue: Dialogue;
  private readonly game: GameParts;
  private readonly record: GameRecord;
  private readonly position: GameState;
  private readonly seat: Seat;
  /** By seat; the person's is "you". */
  private readonly names: string[];
  private readonly mistakes: string[] = [];
  /** Simultaneous moves are told only once all are in. */
  private untold: string[] = [];
  /** The person's, before the move at hand. */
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
    const traits = Object.entries(display.drawsEveryMove ? {} : boards.traits).map(
      ([name, trait]) => `${name.length > 1 ? name : name.toUpperCase()} = ${trait.of(this.record.board)}`,
    );
    this.dialogue.say([traits.length > 0 && `${traits.join(", ")}.`, display.howToMove].filter(Boolean).join(" "));
    if (!display.prompt) this.dialogue.say(`Type ${solve && !display.drawFor ? "? for a hint, or " : ""}q to stop.`);
  }

  beforeMove({ index, regret }: SeatRecord, move: unknown): void {
    const { perfectPlay, moves } = this.record;
    if (index !== this.seat || !perfectPlay || regret === this.regret) return;
    const [played, best] = [move, perfectPlay.best(this.position.state)].map(this.game.notation.moveText);
    this.mistakes.push(`  move ${moves.count}: ${played} cost ${amount(regret - this.regret)}; the best was ${best}`);
    this.regret = regret;
  }

  afterMove({ index }: SeatRecord, move: unknown): void {
    const { display, notation } = this.game;
    if (index !== this.seat && !display.prompt)
      this.untold.push(`${this.names[index]} ${display.drawFor ? "has moved" : `plays ${notation.moveText(move)}`}.`);
    if (this.position.hasWaitingMoves || this.untold.length === 0) return;
    // Many games have no score until they end.
    const hasTotals = !display.drawFor && !(display.drawsEveryMove && this.scores().every((score) => score === 0));
    this.dialogue.say(this.untold.join(" ") + (hasTotals ? ` Totals: ${this.totals()}.` : ""));
    this.untold = [];
  }

  afterOutcome(text: string): void {
    if (!this.game.display.drawFor) this.dialogue.say(`Chance gives ${text}.`);
  }

  private scores(): number[] {
    return this.names.map((_, seat) => this.game.rules.score(this.position.state, seat));
  }

  private totals(): string {
    const totals = this.scores().map((score, seat) => `${this.names[seat]} ${amount(score)}`);
    return [totals[this.seat], ...totals.toSpliced(this.seat, 1)].join(", ");
  }

  private faultText({ reason, detail, rule }: Fault): string {
    const { board, forfeiter } = this.record;
    const { boards, display, measure } = this.game;
    const hasBoard = !display.prompt;
    if (forfeiter !== this.seat)
      return `${this.names[forfeiter]} forfeits (${reason}): ${detail}.${hasBoard && this.names.length === 2 ? " You win." : ""}`;
    const unit = measure.distribution === undefined ? "moves" : measure.unit;
    const why =
      rule === LEFT
        ? "Stopped before the end."
        : `You did not finish within the limit of ${boards.maxMoves(board)} ${unit}.`;
    return hasBoard && !display.drawFor ? `${why} The board was: ${boardText(boards.record(board))}` : why;
  }

  private endingText(): string {
    const { board, perfectPlay } = this.record;
    const { display, boards, measure } = this.game;
    const scores = this.scores();
    const [own, other] = [scores[this.seat], bestOther(scores, this.seat)];
    if (display.ending) return display.ending(this.position.state);
    if (scores.length > 1) return `${own > other ? "You win" : own < other ? "You lose" : "A draw"}: ${this.totals()}.`;
    const best =
      perfectPlay &&
      `; ${this.game.rules.chance ? "perfect play averages" : "the best possible is"} ${amount(perfectPlay.value(boards.start(board)))}`;
    return `Finished with ${amount(own)} ${measure.unit}${best ?? ""}.`;
  }

  conclude(): void {
    const { dialogue, mistakes } = this;
    const { fault, perfectPlay, seats } = this.record;
    dialogue.say(fault ? this.faultText(fault) : this.endingText());
    if (!perfectPlay || seats[this.seat].moves === 0 || this.game.display.drawFor) return;
    dialogue.say(
      mistakes.length === 0
        ? "You made no mistakes."
        : [`You made ${counted(mistakes.length, "mistake")}:`, ...mistakes].join("\n"),
    );
  }
}
