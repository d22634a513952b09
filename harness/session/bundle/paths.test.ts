import { win32 } from "node:path";
import { expect, test } from "vitest";
import { labelOf } from "../resolve-entrants.ts";
import { parseSpec } from "../spec.ts";
import { isPath, packageFolderOf, portablePath } from "./paths.ts";

const file = win32.join("C:\\", "bots", "a.ts");

test.each([file, "c:/bots/a.ts", ".\\a.ts", "\\\\server\\x=y\\a.ts"])(
  "%s is a module, with or without options and a label",
  (path) => {
    const [plain, full] = [path, `mine=${path}:depth=3`].flatMap(parseSpec);
    expect([plain.kind, plain.target, labelOf(plain), isPath(path)]).toEqual(["module", path, "a", true]);
    expect(full).toMatchObject({ kind: "module", label: "mine", target: path, options: { depth: "3" } });
  },
);

test("the bundler's paths are the same on Windows", () => {
  expect(portablePath(win32.dirname(file), "C:\\data\\book.txt", win32)).toBe("../data/book.txt");
  expect(packageFolderOf("C:\\bots\\node_modules\\@a\\b\\lib\\index.js")).toBe("C:\\bots\\node_modules\\@a\\b");
  expect(isPath("lodash")).toBe(false);
});
