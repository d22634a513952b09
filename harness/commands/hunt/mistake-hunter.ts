import type { Seed } from "../../../games/random.ts";
import { gamesOfFirst, playEach } from "../../execution/trial.ts";
import { type Caught, Hunter } from "./hunter.ts";

/** Tries boards on the plan's first entrant, from every seat and against all the others. */
export class MistakeHunter extends Hunter<Caught> {
  /** Finds the first of these boards on which the bot makes a mistake or a fault. */
  async try(boards: unknown[], seed: Seed, deadline?: AbortSignal): Promise<Caught | undefined> {
    const { plan, tried } = this;
    const { game } = this.session;
    const games = gamesOfFirst(plan, game);
    let failing: Caught | undefined;
    await playEach(this.driver, game, { plan, boards, games, fixedSeed: seed }, (played) => {
      tried.games++;
      if (played.seated === games[0]) tried.boards++;
      if (played.regret > 0 || played.fault?.entrant === 0) failing = { played, seed };
      // The deadline counts only between games, since a move that never ends must be caught and not waited out.
      return failing || deadline?.aborted ? "stop" : undefined;
    });
    return failing;
  }
}
