import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect } from "vitest";
import { ROOT, test } from "./sandbox.ts";

test("the packed package works as a command and as a typed library, with only its declared dependencies", async ({
  box,
}) => {
  const unpacked = await box.shell(`mkdir -p node_modules/turneu
    cp -r "${ROOT}"/{dist,docs,package.json,README.md} .tmp; (cd .tmp; npm pkg delete scripts; npm pack --silent)
    tar -xzf .tmp/turneu-*.tgz -C node_modules/turneu --strip-components 1`);
  expect(unpacked.code, unpacked.stderr).toBe(0);
  const { dependencies, bin } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
  for (const name of [...Object.keys(dependencies), "@types/node"]) {
    mkdirSync(dirname(box.path("node_modules", name)), { recursive: true });
    symlinkSync(join(ROOT, "node_modules", name), box.path("node_modules", name));
  }
  const cli = box.path("node_modules/turneu", bin.turneu);
  await box.json("new bot", { cli });
  expect((await box.json("run ./bot.ts greedy --boards 4 --report", { cli })).games).toBe(8);

  const example = /```js\n([\s\S]*?)```/.exec(readFileSync(join(ROOT, "docs/library.md"), "utf8"))[1];
  box.write(
    "use.mjs",
    `${example}
    for (const name of ["turneu", "turneu/tickets", "turneu/statistics"]) console.log(Object.keys(await import(name)).join(" "));`,
  );
  const used = await box.spawn(process.execPath, ["--input-type=module", "-e", box.read("use.mjs")]).done;
  expect(used.stdout.split("\n"), used.stderr).toEqual([
    "optimal",
    "17 { side: 'right', count: 2 }",
    "55.58",
    "HarnessError InputError bench bisect compare defineGame defineStrategy hunt judge league playGame rate runTournament tune writeReport",
    "solve",
    "fitRatings pairElo pairLlr",
    "",
  ]);

  box.write(
    "typed.mts",
    `${example}
    import { defineStrategy } from "turneu";
    defineStrategy({ game: "tickets", start: ({ k }) => ({ from, to }) => ({ side: "left", count: Math.min(k, to - from) }) });
    // @ts-expect-error
    defineStrategy({ game: "tickets", start: ({ discs }) => () => discs });`,
  );
  box.write("nim.mts", /```ts\n([\s\S]*?)```/.exec(readFileSync(join(ROOT, "docs/own-game.md"), "utf8"))[1]);
  box.bring("view-text.mts");
  const checked = await box.shell(
    `"${ROOT}/node_modules/.bin/tsc" --noEmit --strict --skipLibCheck --module nodenext --types node typed.mts nim.mts view-text.mts`,
  );
  expect(checked).toMatchObject({ code: 0, stdout: "" });
});
