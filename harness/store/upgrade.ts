import { join } from "node:path";
import { GameRecord } from "../core/game-record.ts";
import { Hasher } from "../core/hasher.ts";
import { everyPairing, gauntletPairings, lineupOf } from "../core/lineups.ts";
import { itemSize } from "../core/meeting.ts";
import { Scorer } from "../core/scorer.ts";
import { Tally } from "../core/tally.ts";
import type { StoredRun } from "./progress.ts";
import { addHashes, SINCE_FORMAT_2 } from "./progress.ts";
import type { StoredGame } from "./read-games.ts";
import { gamesWithBoards, seatsOf } from "./read-games.ts";
import { damaged } from "./read-stored.ts";

/** Works out from a run's rows what a checkpoint of format 1 does not hold. The files are left as they are. */
export function upgradeFromFormat1(run: StoredRun): void {
  const { game, manifest, progress } = run;
  const rows = gamesWithBoards(run);
  const record = new GameRecord(game.players);
  for (const stage of progress.stages) {
    const { entrants } = stage.shape;
    const all = manifest.schedule.format === "gauntlet" ? gauntletPairings(entrants) : everyPairing(entrants);
    const met = all.filter(([a, b]) => stage.pairing(a, b).some(Boolean));
    const count = game.players === 1 ? entrants : 2 * met.length;
    const hashes = { boards: new Float64Array(1), games: new Float64Array(count) };
    const out = {
      tally: new Tally(stage.shape),
      items: new Float64Array(count * itemSize(game.players)),
      counts: new Int32Array(2),
      hashes,
    };
    const hasher = new Hasher(out, game);
    let scorer: Scorer | undefined;
    for (let board = 0; board < stage.boards; board++) {
      const played = Array.from({ length: count }, () => rows.next().value as [StoredGame, unknown] | undefined);
      if (!played.every((row) => row !== undefined))
        throw damaged(join(run.folder, "games.csv"), "it has too few games");
      // A knockout's round lists its matches in the order of the bracket.
      scorer ??= new Scorer(
        out,
        { ...lineupOf(met, entrants, game.players), seatings: played.map(([row]) => row.entrants) },
        game,
      );
      out.counts.fill(0);
      for (const [row, board] of played) {
        Object.assign(record, { board, boardNumber: row.board, forfeits: row.forfeits });
        for (const [i, seat] of seatsOf(row).entries()) Object.assign(record.seats[i], seat);
        record.moves.clear();
        record.moves.column.append(row.moves);
        scorer.addGame(record);
        hasher.addGame(record);
      }
      scorer.endBoard(record);
      hasher.beginBoard(record);
      addHashes(progress, hashes);
    }
    for (const name of SINCE_FORMAT_2) stage.sections[name].set(out.tally.sections[name]);
  }
  rows.return(undefined);
}
