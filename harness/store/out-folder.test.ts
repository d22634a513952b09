import { mkdirSync } from "node:fs";
import { expect } from "vitest";
import { test } from "../../e2e/sandbox.ts";
import { claimOutFolder } from "./out-folder.ts";

test("a claim that writes nothing removes all the folders that it made, and no others", ({ box }) => {
  mkdirSync(box.path("mine"));
  const { release } = claimOutFolder({ flag: "--out", path: box.path("mine/a/b"), force: false });
  expect(box.list("mine/a")).toEqual(["b"]);
  release();
  expect(box.list("mine")).toEqual([]);
});
