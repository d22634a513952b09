import { seededRandom } from "../../games/random.ts";
import type { GameRecord, SeatRecord, Sink } from "../core/game-record.ts";
import type { Lineup } from "../core/lineup.ts";
import { gamesOn } from "../core/lineup.ts";
import type { GameFacts } from "../core/open-game.ts";
import { Scorer, traitsOf } from "../core/scorer.ts";
import { Scoresheet } from "../core/scoresheet.ts";
import type { BatchBuffer } from "./batch-buffer.ts";

/** A stream that has not been used gives the same next number as a new one. */
const hasUsedRandom = ({ random, seed }: SeatRecord) => random !== undefined && random() !== seededRandom(seed)();

/** Writes each game on the batch's scoresheet, and adds each board to its tally. */
export class TallySink implements Sink {
  private readonly buffer: BatchBuffer;
  private readonly lineup: Lineup;
  private readonly game: GameFacts;
  private readonly sheet: Scoresheet;
  private readonly scorer: Scorer;
  private readonly hasDeck: boolean;

  constructor(buffer: BatchBuffer, lineup: Lineup, game: GameFacts) {
    this.buffer = buffer;
    this.lineup = lineup;
    this.game = game;
    this.hasDeck = "deck" in game.boards.source;
    this.sheet = new Scoresheet(game, buffer.sheetCells);
    this.scorer = new Scorer(buffer.tally, game, lineup.isGauntlet);
  }

  addGame(record: GameRecord): void {
    const { counts, tally } = this.buffer;
    const { moves, perfectMoves, replays, randomGames, gamesAtMoveLimit } = tally.sections;
    const { seats } = record;
    this.sheet.write(counts[0], record);
    counts[0]++;
    if (record.isAtMoveLimit) gamesAtMoveLimit[0]++;
    for (let i = 0; i < seats.length; i++) {
      const seat = seats[i];
      replays[seat.contestant] += seat.replays;
      if (this.hasDeck && (record.hasUsedChance || hasUsedRandom(seat))) randomGames[seat.contestant]++;
      if (seat.fault || record.isUnscored) continue;
      moves[seat.contestant] += seat.moves;
      perfectMoves[seat.contestant] += seat.perfectMoves;
    }
  }

  endBoard({ board, boardNumber }: GameRecord): void {
    const games = gamesOn(this.lineup, boardNumber);
    const first = this.buffer.counts[0] - games.length;
    // A board that another batch began is left to the ledger, which gets all its games.
    if (first < 0) return;
    const sheet = this.sheet.part(first, games.length);
    this.scorer.addBoard({ number: boardNumber, games, sheet, traits: traitsOf(this.game, board) });
  }
}
