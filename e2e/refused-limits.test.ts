import { expect } from "vitest";
import { test } from "./sandbox.ts";

test("a --memory that cannot be set is exit 3", async ({ box }) => {
  const { code, stderr } = await box.shell("ulimit -d 4000000; turneu run cmd:cat random --memory 8GB");
  expect([code, stderr]).toEqual([3, expect.stringMatching(/--memory cannot be enforced/)]);
});

test("the judge says which default limit it could not set, and stops for one that was asked for", async ({
  box,
  need,
}) => {
  need("g++");
  await box.inProcess("new alin --language bogdan-cpp");
  const { stdout } = await box.shell("ulimit -s 8192; turneu judge alin.cpp --json");
  expect(JSON.parse(stdout).unchecked_limits).toEqual(["stack"]);
  expect((await box.shell("ulimit -s 8192; turneu judge alin.cpp --memory 64MB")).code).toBe(3);
});
