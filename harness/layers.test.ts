import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { expect, test } from "vitest";
import { GAMES } from "../games/index.ts";

const ROOT = new URL("..", import.meta.url);
const LAYERS = [
  "games/",
  "strategies/",
  ..."base statistics core players store execution results session commands present cli"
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

const inHarness = sources.filter(({ path }) => path.startsWith("harness/"));
const pathsWhere = (isFaulty) => inHarness.filter(isFaulty).map(({ path }) => path);

/** The olympiad's task is the ticket game, and this folder is all that knows it. */
const OLYMPIAD = "harness/players/olympiad/";

const GAME_NAMES = GAMES.map(({ name }) => name).join("|");
const OPTION_NAMES = [...new Set(GAMES.flatMap(({ options }) => Object.keys(options)))].join("|");
const GAME_KNOWLEDGE = new RegExp(
  `[=!]== "(${GAME_NAMES})"|"(${OPTION_NAMES})" in |[oO]ptions\\.(${OPTION_NAMES})\\b|\\btraits\\.[a-z]\\b`,
);

const WORDING_TEST =
  /(message|messageOf\(\w+\)|sentence|headline|note|finding|model)\.(includes|startsWith|endsWith|match)\(|\/\.test\((\w+\.)?(message|sentence|headline|note|finding)\)/;

test.for([
  [GAME_KNOWLEDGE, 'if (game.name === "tickets")'],
  [GAME_KNOWLEDGE, "boards.traits.n.of(board)"],
  [GAME_KNOWLEDGE, '"regret" in game.options'],
  [WORDING_TEST, 'error.message.includes("Continue with")'],
  [WORDING_TEST, "/^Regression/.test(finding)"],
])("%s sees %s", ([pattern, code]) => expect(code).toMatch(pattern));

test("the harness knows no game by its name, its folder, its options or its traits", () => {
  const importsAGame = (source) => importsOf(source).some((to) => /^(games|strategies)\/(?!any\/)[\w-]+\//.test(to));
  expect(
    pathsWhere(
      (source) => !source.path.startsWith(OLYMPIAD) && (GAME_KNOWLEDGE.test(source.text) || importsAGame(source)),
    ),
  ).toEqual([]);
});

test("no code tests the wording of one of our messages", () => {
  // These read what Redis and the compilers say, which comes with no kind.
  const foreign = ["harness/execution/queue/connection.ts", "harness/players/olympiad/compile.ts"];
  expect(pathsWhere(({ text }) => WORDING_TEST.test(text))).toEqual(foreign);
});

test("untyped input goes no further than the session", () => {
  const edge = /^harness\/(session\/|cli\/|library\.ts)/;
  expect(
    pathsWhere((source) => !edge.test(source.path) && importsOf(source).includes("harness/session/input.ts")),
  ).toEqual([]);
});

test("only the driver consumes batches", () => {
  expect(pathsWhere((source) => importsOf(source).includes("harness/execution/dispatch.ts"))).toEqual([
    "harness/execution/driver.ts",
  ]);
});
