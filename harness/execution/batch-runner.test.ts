import { expect, test } from "vitest";
import { withAssets } from "../base/assets.ts";
import { chooseGame } from "../session/choose-game.ts";
import { makePlan, parseSpecs, readLimits } from "../session/make-plan.ts";
import { playAll } from "./collect-games.ts";
import { using } from "./executor.ts";
import { Pool } from "./pool.ts";

test.for([false, true])("contestants bring their options to code that stays loaded (isolate: %s)", (isolate) =>
  withAssets(async (assets) => {
    const source = `let games = 0;
      export default { game: "tickets", options: { side: "L" }, start(_, { options }) { const count = ++games; return () => options.side + count; } };`;
    const file = `${assets.add(source, "mjs")}`;
    const game = await chooseGame({}, {}, assets);
    const plan = await makePlan(
      game,
      parseSpecs([`${assets.folder}/${file}`]),
      {},
      readLimits({ isolate }, game, 0),
      assets,
    );
    const boards = [{ k: 4, tickets: Array(isolate ? 2 : 40).fill(1) }];
    await using(new Pool(1, assets), async (pool) => {
      const opening = async (...options) => {
        const contestants = options.map((given, seedKey) => ({ entrant: 0, options: given, seedKey }));
        const [{ moves }] = await playAll(pool, game, { plan, contestants, boards, seatings: [[0, 1]] });
        return moves.slice(0, 2).join(" ");
      };
      // The count shows how many games one instance has begun. Isolated, each seat has a process of its own.
      expect(await opening({}, { side: "R" })).toBe(isolate ? "L1 R1" : "L1 R2");
      expect(await opening({ side: "R" }, {})).toBe(isolate ? "R2" : "R3 L4");
    });
  }),
);
