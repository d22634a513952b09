import { expect } from "vitest";
import { test } from "../../e2e/sandbox.ts";
import { GAME_FLAGS } from "./flags.ts";
import { openSession } from "./session.ts";
import { withWorkspace } from "./workspace.ts";

async function read(box, name, flags = {}) {
  const told = [];
  const { session } = await withWorkspace({ onWarning: (text) => told.push(text) }, (workspace) =>
    openSession(GAME_FLAGS, { game: "words", words: box.path(name), ...flags }, workspace),
  );
  return { words: session.game.views.setup(0, 0).words.join(" "), told: told.join().replace(box.folder, "") };
}

const encode = (text, encoding) => {
  const alphabet = new TextDecoder(encoding).decode(Uint8Array.from({ length: 256 }, (_, byte) => byte));
  return Buffer.from([...text].map((letter) => alphabet.indexOf(letter)));
};

test("a Hunspell dictionary and a source file give their words, and say what was skipped", async ({ box }) => {
  box.bring("hunspell.dic", "quoted.ts");
  expect(await read(box, "hunspell.dic")).toEqual({
    words: "cloud plant river stone which",
    told: "/hunspell.dic: 5 words of 5 letters, 1 skipped (1 with capitals, which a dictionary gives to names)",
  });
  expect(await read(box, "quoted.ts")).toEqual({ words: "plant river stone", told: "" });
  box.write("list.json", '{ "words": ["plant", "river"] }');
  expect((await read(box, "list.json")).words).toBe("plant river");
  box.write("counts.json", '{"plant":1,"river":2}');
  expect(await read(box, "counts.json")).toEqual({ words: "plant river", told: "" });
  box.write("counts.csv", "word,count\nplant,1\nriver,2\n");
  expect((await read(box, "counts.csv")).words).toBe("plant river");
  box.write("list.txt", "# mine\nCat, dog; 'hen'\ncat\nhorse\nit's\n");
  expect(await read(box, "list.txt", { length: 3 })).toEqual({
    words: "cat dog hen",
    told: "/list.txt: 3 words of 3 letters, 3 skipped (1 of another length; 1 repeated; 1 not all letters)",
  });
});

test.for(["windows-1251", "koi8-r", "ibm866", "iso-8859-5"])(
  "Russian in %s is read once --encoding names it",
  async (encoding, { box }) => {
    box.write("list.txt", encode("берег\r\nветер\r\nкнига\r\nслово\r\nтрава\r\n", encoding));
    await expect(read(box, "list.txt")).rejects.toThrow(/in UTF-8.*--encoding/);
    expect((await read(box, "list.txt", { encoding })).words).toBe("берег ветер книга слово трава");
  },
);

test("Romanian from a code page gets its proper letters", async ({ box }) => {
  box.write("ro.txt", encode("ştire\nţăran\n", "windows-1250"));
  expect((await read(box, "ro.txt", { encoding: "windows-1250" })).words).toBe("știre țăran");
});

test("a byte order mark counts before --encoding, and an unknown encoding is refused", async ({ box }) => {
  box.write("list.txt", Buffer.from("\ufeffслово\n", "utf16le"));
  expect((await read(box, "list.txt", { encoding: "koi8-r" })).words).toBe("слово");
  await expect(read(box, "list.txt", { encoding: "klingon" })).rejects.toThrow(/--encoding: "klingon"/);
});
