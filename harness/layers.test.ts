import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { GAMES } from "../games/index.ts";

const ROOT = new URL("..", import.meta.url);
const LAYERS = [
  "games/",
  "strategies/",
  ..."base statistics core players store execution session commands present cli"
    .split(" ")
    .map((name) => `harness/${name}/`),
  // The library's entry point.
  "harness/",
];

const layerOf = (path) => LAYERS.findIndex((layer) => path.startsWith(layer));

const sources = ["games", "strategies", "harness"]
  .flatMap((folder) => readdirSync(new URL(folder, ROOT), { recursive: true }).map((name) => `${folder}/${name}`))
  .filter((path) => path.endsWith(".ts") && !path.endsWith(".test.ts"))
  .map((path) => ({ path, text: readFileSync(new URL(path, ROOT), "utf8") }));

/** Static, lazy and type imports alike. */
function importsOf({ path, text }) {
  return [...text.matchAll(/(?:from|import)\s*\(?\s*"(\.[^"]*)"/g)].map(([, to]) =>
    posix.join(posix.dirname(path), to),
  );
}

const upwards = (source) => importsOf(source).filter((to) => layerOf(to) > layerOf(source.path) || layerOf(to) < 0);

test("every kind of import is seen", () => {
  const text = 'import type { A } from "../cli/a.ts"; await import("../store/b.ts"); import "../base/c.ts";';
  expect(upwards({ path: "harness/core/x.ts", text })).toEqual(["harness/cli/a.ts", "harness/store/b.ts"]);
});

test("each folder imports only from those before it", () => {
  expect(sources.flatMap((source) => upwards(source).map((to) => `${source.path} imports ${to}`))).toEqual([]);
  const folders = new Set(sources.flatMap(({ path }) => /^harness\/\w+\//.exec(path) ?? []));
  expect([...folders].filter((folder) => !LAYERS.includes(folder))).toEqual([]);
});

test("the harness knows no game by its name or its folder", () => {
  const named = new RegExp(`[=!]== "(${GAMES.map(({ name }) => name).join("|")})"`);
  const knowing = sources.filter(
    (source) =>
      source.path.startsWith("harness/") &&
      (named.test(source.text) || importsOf(source).some((to) => /^(games|strategies)\/(?!any\/)[\w-]+\//.test(to))),
  );
  expect(knowing.map(({ path }) => path)).toEqual([]);
});
