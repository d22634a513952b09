import { expect } from "vitest";
import { test, ticketBot } from "./sandbox.ts";

const RIGHT = 'return { side: "right", count: 1 }';
const AT_RANDOM = 'return { side: random() < 0.5 ? "left" : "right", count: 1 }';

test("hunt --against shrinks a costly difference between two of one label, and plays it again", async ({ box }) => {
  box.write("new/bot.js", ticketBot(`if (to - from === 3) ${RIGHT}`));
  box.write("old/bot.js", ticketBot(""));
  const found = await box.json("hunt new/bot.js --against old/bot.js", { code: 1 });
  expect(found).toMatchObject({ bot: "new/bot.js", against: "old/bot.js", move: "R1", other_move: "L1" });
  expect(found.cost).toBeGreaterThan(found.other_cost);
  expect(found.board.tickets.length).toBeLessThanOrEqual(5);

  const again = await box.shell(`${found.command} --json`);
  expect(again.code).toBe(1);
  expect(JSON.parse(again.stdout)).toEqual({
    ...found,
    command: expect.any(String),
    boards_tried: 1,
    games_tried: expect.any(Number),
  });
  const text = await box.shell(found.command);
  expect(text.stdout).toMatch(/new\/bot\.js plays +R1, which costs \d+ points?\n +old\/bot\.js plays +L1/);
});

test("a bot that never does worse than the other still shows a difference", async ({ box }) => {
  const found = await box.json("hunt optimal --against greedy --boards 30", { code: 1 });
  expect(found).toMatchObject({ cost: 0, boards_tried: 30 });
  expect(found.move).not.toBe(found.other_move);
});

test("the two get the same random numbers, whatever their labels", async ({ box }) => {
  box.write("one.js", ticketBot(AT_RANDOM));
  box.write("two.js", ticketBot(AT_RANDOM));
  const result = await box.json("hunt one.js --against two.js --boards 30");
  expect(result).toMatchObject({ found: false, boards_tried: 30, shared_faults: 0 });
});

test("a fault is a difference unless both make it", async ({ box }) => {
  box.write("left.js", ticketBot(""));
  box.write("frail.js", ticketBot('throw new Error("oops")'));
  box.write("stuck.js", ticketBot("for (;;);"));
  const found = await box.json("hunt frail.js --against left.js", { code: 1 });
  expect(found).toMatchObject({ move: expect.stringContaining("oops"), cost: null, other_move: "L1" });
  const both = await box.inProcess("hunt frail.js --against frail.js --boards 5");
  expect(both).toMatchObject({ code: 0, stdout: expect.stringContaining("Both faulted at the same move") });
  const hang = ["hunt", "stuck.js", "--against", "left.js", "--move-time", "200ms", "--board", '{"k":1,"tickets":[1]}'];
  expect((await box.json(hang, { code: 1, ownProcess: true })).move).toContain("timeout");
});

test("hunt --against refuses a sweep and a missing file", async ({ box }) => {
  await box.refuses("hunt greedy --against minimax:depth=1..3", /--against takes one bot/);
  await box.refuses("hunt greedy --against gone.js", /gone\.js/);
});
