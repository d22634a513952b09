import { expect } from "vitest";
import { test, ticketBot } from "../../e2e/sandbox.ts";
import { withWorkspace } from "../session/workspace.ts";
import { readFaults } from "./read-faults.ts";
import { readRun } from "./read-run.ts";

test.for(["-minus", "'-minus"])("a fault is traced to the entrant with the label %s", async (label, { box }) => {
  const bot = box.write("bot.js", ticketBot('return "nonsense"'));
  box.write("run.json", JSON.stringify({ entrants: ["greedy", `${label}=${bot}`] }));
  await box.json("run --config run.json --boards 1 --n 10 --out r");
  const run = await withWorkspace({}, ({ assets }) => readRun(box.path("r"), assets));
  const faults = [...readFaults(run, () => true).values()].flat();
  expect(faults.map(({ entrant }) => entrant)).toEqual([1, 1]);
});
