import { existsSync, readFileSync, realpathSync } from "node:fs";
import { tmpdir } from "node:os";
import { afterAll, expect, test, vi } from "vitest";
import { carries, killMarked, MARK_VARIABLE, processIds } from "../../base/kill.ts";
import { runOnce } from "./run-once.ts";

const mark = `run-once${process.pid}.`;
vi.stubEnv(MARK_VARIABLE, mark);
afterAll(() => {
  killMarked(mark);
  vi.unstubAllEnvs();
});

const printed = async (command, cwd = "/") => {
  const { stdout, problem } = await runOnce(command, cwd, { gameTimeMs: 20_000 });
  return problem ?? stdout;
};
const parentOf = (pid) => Number(readFileSync(`/proc/${pid}/status`, "utf8").match(/PPid:\s+(\d+)/)[1]);

test("a command arrives as written, in its folder, with nothing on its input", async () => {
  expect(await printed(`printf '%s|' 'a  "b" $HOME \\ é' 'c\nd'; cat`)).toBe('a  "b" $HOME \\ é|c\nd|');
  expect(await printed("pwd")).toBe("/\n");
  expect(await printed("pwd -P", tmpdir())).toBe(`${realpathSync(tmpdir())}\n`);
  expect(await printed("kill -SEGV $$")).toMatch(/SIGSEGV/);
});

test("the next command's shell is there beforehand, and is replaced if it has died", async () => {
  await printed("sleep 0.05");
  const before = processIds();
  expect(before).toContain((await printed("sleep 0.05; echo $$")).trim());
  const shell = processIds().find((pid) => carries(pid, mark) && parentOf(pid) === process.pid);
  expect(shell).toBeDefined();
  killMarked(mark);
  await vi.waitFor(() => expect(existsSync(`/proc/${shell}`)).toBe(false), 10_000);
  expect(await printed("echo 1 2")).toBe("1 2\n");
});
