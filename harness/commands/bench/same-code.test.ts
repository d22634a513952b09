import { expect, test } from "vitest";
import { withoutNames } from "./same-code.ts";

const bot = (name, sign = "-") => `const helper = (row) => row.length;
export default { start: ({ tickets }) => ({ from }) => { const ${name} = tickets[from] ${sign} helper(tickets); return ${name}; } };`;

test("a rename leaves the same code, whatever its letters, and another sign does not", async () => {
  const codes = await Promise.all(["lead", "advantage", "zzzQQQ", "$_"].map((name) => withoutNames(bot(name))));
  expect(new Set(codes).size).toBe(1);
  expect(codes[0].length).toBeLessThan(200);
  expect(await withoutNames(bot("lead", "+"))).not.toBe(codes[0]);
});
