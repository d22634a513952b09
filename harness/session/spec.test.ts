import { expect, test } from "vitest";
import { parseSpec } from "./spec.ts";

test.each([
  ["greedy", { kind: "built-in", target: "greedy", label: undefined, options: {} }],
  ["lookahead:depth=4", { kind: "built-in", target: "lookahead", label: undefined, options: { depth: "4" } }],
  [
    "./a=b/bot.mjs:depth=3,name=x,y",
    { kind: "module", target: "./a=b/bot.mjs", label: undefined, options: { depth: "3", name: "x,y" } },
  ],
  ["old=./v1/my bot.ts", { kind: "module", target: "./v1/my bot.ts", label: "old" }],
  ["cmd:node bot.js --depth=1..3", { kind: "program", target: "node bot.js --depth=1..3", label: undefined }],
  ["=1+1=bogdan:ALIN.PAS", { kind: "bogdan", target: "ALIN.PAS", label: "=1+1" }],
])("%s", (text, parts) => {
  expect(parseSpec(text)).toMatchObject([parts]);
});

test("a sweep enters every combination, and tells labelled ones apart", () => {
  expect(parseSpec("v=./bot.ts:a=1..2,b=x,c=-1..0").map(({ label, text }) => `${label} ${text}`)).toEqual([
    "v:a=1,c=-1 ./bot.ts:a=1,b=x,c=-1",
    "v:a=1,c=0 ./bot.ts:a=1,b=x,c=0",
    "v:a=2,c=-1 ./bot.ts:a=2,b=x,c=-1",
    "v:a=2,c=0 ./bot.ts:a=2,b=x,c=0",
  ]);
});

test.each([
  ["lookahead:depth=6..1", /is empty/],
  ["lookahead:depth=1..", /whole number at each end/],
  ["noisy:p=0.1..0.5", /whole number at each end/],
  ["mcts:rollouts=1..1000000000", /1000000000 entrants, and the limit is 200/],
  ["lookahead:4", /write name=value/],
  ["lookahead:depth=1,depth=2", /given twice/],
  ["cmd:", /needs a command/],
])("%s is refused", (text, message) => {
  expect(() => parseSpec(text)).toThrow(message);
});

test("a sweep takes a step, and a program takes one in braces", () => {
  const texts = (spec) => parseSpec(spec).map(({ text }) => text);
  expect(texts("./b.ts:w=-0.1..0.2:0.1,n=2")).toEqual(["-0.1", "0", "0.1", "0.2"].map((w) => `./b.ts:w=${w},n=2`));
  expect(texts("cmd:b {w=0..1:0.5} '{w}' {1..3}")).toEqual(["0", "0.5", "1"].map((w) => `cmd:b ${w} '${w}' {1..3}`));
  expect(parseSpec("v=cmd:b {d=1..2}").map(({ label }) => label)).toEqual(["v:d=1", "v:d=2"]);
  expect(() => parseSpec("noisy:p=0..1:0")).toThrow(/step above 0/);
});
