import { execFileSync } from "node:child_process";
import fc from "fast-check";
import { expect, test } from "vitest";
import { refereeCommand } from "./referee-command.ts";

const argumentsOf = (tail, bots) =>
  execFileSync("sh", ["-c", refereeCommand(`printf '%s\\0' ${tail}`, { bots, seed: 7, log: "" })], { encoding: "utf8" })
    .split("\0")
    .slice(0, -1);

test("a bot's command reaches the referee as text, wherever its placeholder stands", () => {
  const bot = fc
    .array(fc.constantFrom(..."a '\"$`\\;*\n(#é", "{p1}", "{seed}", "$&"), { minLength: 1 })
    .map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(bot, bot, (a, b) => {
      expect(argumentsOf("", [a, b])).toEqual(["-p1", a, "-p2", b, "-d", "seed=7"]);
      expect(argumentsOf(`{p2} "{p1}" 'x={p2}' \\" "it's {p1}" {players} -s{seed}`, [a, b])).toEqual([
        b,
        a,
        `x=${b}`,
        '"',
        `it's ${a}`,
        a,
        b,
        "-s7",
      ]);
    }),
    { numRuns: 60 },
  );
});
