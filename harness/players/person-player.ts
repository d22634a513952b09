import type { GameParts, Seat } from "../../games/game.ts";
import type { GameState } from "../../games/game-state.ts";
import { BrokenGame, messageOf, quoted } from "../../games/input-error.ts";
import { BotFault } from "../core/fault.ts";
import type { GameRecord } from "../core/game-record.ts";
import type { Player, Seated } from "../core/player.ts";
import type { Dialogue } from "./dialogue.ts";

/** The rule of the fault by which a person leaves a game. */
export const LEFT = "left";

/** A person at a terminal. A slip costs nothing, and there is no clock. */
export class PersonPlayer implements Player {
  readonly ownMs = 0;
  private readonly dialogue: Dialogue;
  private readonly game: GameParts;
  private readonly record: GameRecord;
  private readonly position: GameState;
  private shown = "";
  private seat: Seat = 0;

  constructor(dialogue: Dialogue, game: GameParts, record: GameRecord, position: GameState) {
    this.position = position;
    this.dialogue = dialogue;
    this.game = game;
    this.record = record;
  }

  prepare(): undefined {}

  start(setup: unknown, { index }: Seated): undefined {
    this.seat = index;
    if (this.game.display.drawFor && this.game.views.hasOwnSetup)
      this.dialogue.say(`You are told: ${this.game.notation.setupText(setup)}`);
  }

  /** A drawing that only grows, such as a list of guesses, need not be repeated. */
  show(): void {
    const { display } = this.game;
    const drawing = display.drawFor?.(this.position.state, this.seat) ?? display.draw(this.position.state);
    const news = drawing.startsWith(`${this.shown}\n`) ? drawing.slice(this.shown.length + 1) : drawing;
    if (news !== "") this.dialogue.say(news);
    this.shown = drawing;
  }

  /** Asks until the answer is a legal move. */
  async move(): Promise<string> {
    const { dialogue, record } = this;
    const { notation, display } = this.game;
    const prompt = display.prompt ?? (record.seats.length > 1 ? "your move" : String(record.seats[0].moves + 1));
    this.show();
    for (let line = await dialogue.ask(prompt); line !== undefined; line = await dialogue.ask(prompt)) {
      try {
        notation.check(this.position.state, line, this.seat);
        return line;
      } catch (error) {
        if (error instanceof BrokenGame) throw error;
        if (/^(q|quit|exit)$/i.test(line)) break;
        dialogue.say(this.answerTo(line, messageOf(error)));
      }
    }
    throw new BotFault("crash", "the person left", LEFT);
  }

  private answerTo(line: string, objection: string): string {
    const { notation, display } = this.game;
    const { perfectPlay } = this.record;
    // A game that has a prompt of its own words its objections in full.
    if (display.prompt) return objection;
    if (!/^(\?|h|hint)$/i.test(line)) return `${quoted(line)} does not count: ${objection}.`;
    return perfectPlay && !display.drawFor
      ? `Hint: the best move is ${notation.moveText(perfectPlay.best(this.position.state))}.`
      : (display.withoutHint ?? display.howToMove);
  }

  end(): undefined {}

  finish(): undefined {}

  takeOutput(): string {
    return "";
  }

  close(): undefined {}
}
