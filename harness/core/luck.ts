import type { GameParts, Outcomes, Rules } from "../../games/game.ts";
import { copyOf } from "../../games/plain-data.ts";
import { seededRandom } from "../../games/random.ts";
import type { GameRecord } from "./game-record.ts";

export const hasLuck = ({ rules, solve }: GameParts) =>
  rules.chance !== undefined && (rules.evaluate ?? solve) !== undefined;

/**
 * An outcome's luck is a seat's prospects after it, less their mean over all outcomes. Whatever the prospects are taken
 * to be, that is 0 on average, so taking it out of a score adds no bias. The better they are, the less noise remains.
 */
export class LuckMeter {
  private readonly rules: Rules;
  private readonly record: GameRecord;
  private readonly clone: (state: unknown) => unknown;
  private readonly isSearched: boolean;
  private random = seededRandom(0);

  constructor({ rules, search }: GameParts, record: GameRecord) {
    this.rules = rules;
    this.record = record;
    this.isSearched = search !== undefined;
    this.clone = rules.clone ?? copyOf;
  }

  /** What `play` draws here must be apart from the game's own dice, and the same whenever the game is played. */
  beginGame(): void {
    this.random = seededRandom(this.record.chanceSeed, -1);
  }

  /** Measures the luck of the outcome at `drawn`, before that is played. */
  add(state: unknown, outcomes: Outcomes, drawn: number): void {
    const { rules } = this;
    const { seats, perfectPlay } = this.record;
    if (perfectPlay && this.isSearched) {
      // A search gives a chance turn the mean of its outcomes' values, so the others need not be looked up.
      const next = rules.play(this.clone(state), outcomes[drawn][0], this.random);
      this.addToMargin(perfectPlay.value(next) - perfectPlay.value(state));
      return;
    }
    for (let i = 0; i < outcomes.length; i++) {
      const weight = Number(i === drawn) - outcomes[i][1];
      if (weight === 0) continue;
      const next = rules.play(this.clone(state), outcomes[i][0], this.random);
      if (perfectPlay) {
        this.addToMargin(weight * perfectPlay.value(next));
      } else {
        const rate = rules.turn(next) === null ? rules.score : (rules.evaluate ?? rules.score);
        for (let seat = 0; seat < seats.length; seat++) seats[seat].luck += weight * rate(next, seat);
      }
    }
  }

  /** A solver knows only the margin, which the two seats share. */
  private addToMargin(luck: number): void {
    const { seats } = this.record;
    const share = luck / seats.length;
    for (let seat = 0; seat < seats.length; seat++) seats[seat].luck += seat === 0 ? share : -share;
  }

  /** Rounds the luck to nine decimals, as games.csv has it. */
  endGame(): void {
    for (const seat of this.record.seats) seat.luck = Math.round(seat.luck * 1e9) / 1e9 + 0;
  }
}
