import type { GameData } from "../core/game-record.ts";
import type { OpenGame } from "../core/open-game.ts";
import { type DataNames, type RefereedGame, valueOnBoard } from "../core/reported-data.ts";
import type { PlayedBoard } from "../core/scorer.ts";
import { Scoresheet } from "../core/scoresheet.ts";
import type { StoredGames } from "./checkpoint.ts";
import { dataColumn, seatDataColumn } from "./columns.ts";
import { numberIn, unescapeFormula } from "./csv.ts";
import { type StoredGame, storedColumns } from "./read-games.ts";

/** Turns rows back into the figures that were counted when their games were played. */
export class GameReader {
  private readonly game: OpenGame;
  private readonly names: DataNames;
  private readonly places: Map<string, number>;

  constructor(stored: StoredGames) {
    this.game = stored.game;
    this.names = stored.ledger.reportedData.names;
    this.places = new Map(storedColumns(stored).map((column, place) => [column, place]));
  }

  private numberAt({ cells }: StoredGame, column: string): number {
    return numberIn(cells[this.places.get(column) ?? -1]);
  }

  private data(row: StoredGame): GameData {
    const numbers = (names: string[], columnOf: (name: string) => string) => {
      const values = names.map((name) => [name, this.numberAt(row, columnOf(name))] as const);
      return Object.fromEntries(values.filter(([, value]) => !Number.isNaN(value)));
    };
    return {
      game: numbers(this.names.game, dataColumn),
      seats: row.entrants.map((_, seat) => numbers(this.names.seat, (name) => seatDataColumn(this.game, seat, name))),
    };
  }

  /** Returns the seed that a referee program drew for a game, if it reported one. */
  drawnSeed({ cells }: StoredGame): string | undefined {
    return this.game.isUnseeded ? unescapeFormula(cells[this.places.get("seed") ?? -1]) || undefined : undefined;
  }

  /** A figure that the row lacks is 0. */
  figures(row: StoredGame): RefereedGame {
    const seats = row.entrants.map((entrant, seat) => ({
      entrant,
      score: row.scores[seat] || 0,
      regret: row.regrets[seat] || 0,
      luck: row.lucks[seat] || 0,
      ms: row.times[seat] / 1000 || 0,
    }));
    const hasData = this.names.game.length + this.names.seat.length > 0;
    return {
      forfeits: row.forfeits,
      isUnscored: row.scores.some(Number.isNaN),
      seats,
      data: hasData ? this.data(row) : undefined,
    };
  }

  playedBoard(rows: StoredGame[]): PlayedBoard {
    return {
      number: rows[0].board,
      games: rows.map(({ entrants }) => entrants),
      sheet: Scoresheet.of(
        this.game,
        rows.map((row) => this.figures(row)),
      ),
      traits: Object.keys(this.game.boards.traits).map((name) => this.numberAt(rows[0], name)),
    };
  }

  /** These are the game's own traits, followed by those that its referee reports. */
  get traitNames(): string[] {
    return [...Object.keys(this.game.boards.traits), ...this.names.game];
  }

  /** Returns the value of one of those traits on the board of these rows. */
  trait(rows: StoredGame[], name: string): number {
    if (!this.names.game.includes(name)) return this.numberAt(rows[0], name);
    return valueOnBoard(
      rows.map((row) => ({ data: this.data(row) })),
      name,
    );
  }
}
