import type { Duel, Point } from "../../statistics/tuning/duel.ts";
import { Tuner } from "../../statistics/tuning/tuner.ts";
import type { Tuning, TuningManifest } from "../../store/tuning-folder.ts";

/** A tuner that has been through a tuning's rounds, and the best point after each. */
export class TuningHistory {
  readonly tuner: Tuner;
  readonly path: { games: number; point: Point }[];
  private readonly gamesPerBoard: number;

  constructor({ parameters, rankBy, gamesPerBoard }: TuningManifest) {
    this.tuner = new Tuner(parameters, rankBy === "wins");
    this.gamesPerBoard = gamesPerBoard;
    this.path = [{ games: 0, point: this.tuner.best }];
  }

  static of({ manifest, duels }: Tuning): TuningHistory {
    const history = new TuningHistory(manifest);
    for (const index of new Set(duels.map(({ round }) => round))) {
      history.learn(duels.filter(({ round }) => round === index));
    }
    return history;
  }

  get games(): number {
    return this.path[this.path.length - 1].games;
  }

  learn(round: Duel[]): void {
    if (round.length === 0) return;
    this.tuner.learn(round);
    const games = round.reduce((sum, { boards }) => sum + boards * this.gamesPerBoard, this.games);
    this.path.push({ games, point: this.tuner.best });
  }
}
