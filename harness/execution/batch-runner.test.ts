import { expect, test } from "vitest";
import { threadDriver } from "../session/choose-driver.ts";
import { RUN_FLAGS } from "../session/command-flags.ts";
import { makePlan } from "../session/make-plan.ts";
import { openSession } from "../session/session.ts";
import { parseSpecs } from "../session/spec.ts";
import { withWorkspace } from "../session/workspace.ts";
import { using } from "./executor.ts";
import { playAll } from "./trial.ts";

test.for([false, true])("each choice of options gets an instance of its own (isolate: %s)", (isolate) =>
  withWorkspace({}, async (workspace) => {
    const { assets } = workspace;
    const source = `let games = 0;
      export default { game: "tickets", options: { side: "L" }, start(_, { options }) { const count = ++games; return () => options.side + count; } };`;
    const file = `${assets.add(source, "mjs")}`;
    const { session } = await openSession(RUN_FLAGS, { isolate }, workspace);
    const plan = await makePlan(session, parseSpecs(["a", "b"].map((label) => `${label}=${assets.folder}/${file}`)));
    const boards = [{ k: 4, tickets: Array(isolate ? 2 : 40).fill(1) }];
    await using(threadDriver(session, 1), async (driver) => {
      const opening = async (...options) => {
        const contestants = options.map((given, seedKey) => ({ entrant: seedKey, options: given, seedKey }));
        const [{ moves }] = await playAll(driver, session.game, { plan, contestants, boards, games: [[0, 1]] });
        return moves.slice(0, 2).join(" ");
      };
      // The count shows how many games one instance has begun.
      expect(await opening({}, { side: "R" })).toBe("L1 R1");
      expect(await opening({ side: "R" }, {})).toBe("R1 L1");
    });
  }),
);
