// The scripts are run as they are built, in a process of their own, because they set variables and exit handlers.
import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";

const built = (path) => new URL(`../../dist/scripts/${path}`, import.meta.url).href;

function runScript(source, env = process.env) {
  return spawnSync(process.execPath, ["--input-type=module", "-e", source], { encoding: "utf8", env });
}

test("a run in which a bot forfeits is no measurement", () => {
  const { status, stdout, stderr } = runScript(`
    import { writeFileSync } from "node:fs";
    import { scratch, tournament } from "${built("timed-commands.js")}";
    for (const move of ["L1", "nonsense"]) {
      writeFileSync(scratch + "/bot.mjs", \`export default { game: "tickets", start: () => () => "\${move}" };\`);
      await tournament(["./bot.mjs", "greedy", "--boards", "1", "--workers", "1"]);
      console.log(move);
    }`);
  expect([status, stdout]).toEqual([1, "L1\n"]);
  expect(stderr).toContain("a bot forfeited in turneu run ./bot.mjs greedy");
});

test("a part whose tool is missing counts as a miss", () => {
  const source = `
    import { programs } from "${built("benchmark/programs.js")}";
    console.log(JSON.stringify(await programs()));`;
  const { stdout } = runScript(source, { ...process.env, PATH: "/nowhere" });
  expect(JSON.parse(stdout)).toMatchObject([{ ours: "not measured", target: "needs gcc", holds: false }]);
});
