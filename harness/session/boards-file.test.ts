import { expect, test } from "vitest";
import tickets from "../../games/tickets/game.ts";
import { parseSettings } from "../base/settings.ts";
import { parseBoards } from "./boards-file.ts";

const game = tickets.create(parseSettings(tickets.options, {}));
async function read(contents, given) {
  const bytes = Buffer.from(contents);
  const pieces = Array.from({ length: Math.ceil(bytes.length / 9973) }, (_, i) =>
    bytes.subarray(9973 * i, 9973 * (i + 1)),
  );
  let boards = [];
  for await (const some of parseBoards({ path: "in.txt", bytes: pieces, given }, game, ["k", "tickets"]))
    boards = boards.concat(some);
  return boards;
}
const BOARDS = [
  { k: 2, tickets: [-4, 10, 3] },
  { k: 1, tickets: [7, -8] },
];

const LAYOUTS = {
  "our boards.csv": 'board,k,tickets,value\n1,2,"[-4,10,3]",17\n2,1,"[7,-8]",15\n',
  "the same with semicolons": "board;k;tickets;value\n1;2;[-4,10,3];17\n2;1;[7,-8];15\n",
  "a spreadsheet": "k,t1,t2,t3\n2,-4,10,3\n1,7,-8\n",
  "a title, blank rows and trailing cells": "My boards, 2nd try;;;;\n;;;;\n K ;T1;T2;T3;\n2;-4;10;3;\n;;;;\n1;7;-8;;\n",
  "tabs, with k last": "Ticket 1\tTicket 2\tTicket 3\tk\n-4\t10\t3\t2\n7\t-8\t\t1\n",
  "one heading over all tickets": "k,tickets\n2,-4,10,3\n1,7,-8\n",
  "only k named": "k\n2,-4,10,3\n1,7,-8\n",
  "a data frame's index and floats": ",k,0,1,2\n0,2,-4.0,10.0,3.0\n1,1,7.0,-8.0,\n",
  "numbered columns out of order, in exponent form": "t10,t2,k,t1\n3,1.0E+01,2,-4\n,-8,1,7\n",
  "a comment and a Markdown fence": `\`\`\`json\n// mine\n${JSON.stringify(BOARDS)}\n\`\`\`\n`,
  "a data frame saved twice": "Unnamed: 0,i,k,t1,t2,t3\n0,1,2,-4,10,3\n1,2,1,7,-8,\n",
  "lettered columns": "k,a,b,c\n2,-4,10,3\n1,7,-8\n",
  "other columns beside them": "name,n,k,t1,t2,t3,author\nx,3,2,-4,10,3,me\ny,2,1,7,-8,,me\n",
  JSON: JSON.stringify(BOARDS, null, 2),
  "JSON Lines": '{"k":2,"tickets":[-4,10,3]}\u00a0\n\n{"K":1,"Tickets":[7,-8],"margin":15}\n',
  "contest text": "3 2\n-4 10 3\n\n2 1\n7\n-8\n0\n",
};

const SAVINGS = {
  plain: (text) => text,
  "BOM and CRLF": (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`,
  "CR alone": (text) => text.replaceAll("\n", "\r"),
  "UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "big-endian UTF-16": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
  "a Unicode minus, and no last line end": (text) => text.replaceAll("-", "−").trimEnd(),
};

test.each(Object.keys(LAYOUTS))("%s reads the same however it was saved", async (layout) => {
  for (const [saving, save] of Object.entries(SAVINGS))
    expect(await read(save(LAYOUTS[layout])), saving).toEqual(BOARDS);
});

test.each([
  ["k,t1,t2\n1,5,6\n1,5,40000\n", /in.txt, line 3: ticket 2: "40000" is not a whole number from -32768 to 32767/],
  ["k;t1\n1;3.000\n", /line 2: ticket 1: "3.000" could be a fraction or thousands/],
  ["k;t1;t2\n1;5,5;6\n", /line 2: ticket 1: "5,5"/],
  ["k;tickets\n1;5,5;6\n", /line 2: ticket 1: "5,5"/],
  ["k,t1,t2\n3,5,6\n", /line 2: K is 3/],
  ["k,t1,t2,t3\n1,5,,6\n", /line 2: ticket 2 is an empty cell/],
  ["2,1,5,6\n", /line 1: no column is called k/],
  ["k,first,weight\n1,5,6\n", /line 1: cannot tell whether the column "first" holds a ticket/],
  ["k,t1,round2\n1,5,6\n", /whether the column "round2" holds a ticket/],
  ["3 1\n5 6\n", /line 1: N is 3, but only 2 values/],
  ['{"k":1,"tickets":[1]}\n{"k":1,"tickets":[1,}\n', /line 2: this is not valid JSON/],
  ['[\n{"k":1,"tickets":[1]},\n{"k":1,\n"tickets":[one]}\n]', /line 4: this is not valid JSON/],
  ['[\n{"k":1,"tickets":[1]}\n{"k":1,"tickets":[1]}\n]', /line 3: this is not valid JSON; a comma or \]/],
  ['[\n{"k":1,"tickets":[1]},\n]', /line 3: this is not valid JSON/],
  ['[\n{"k":1,"tickets":[1]}\n]\n]', /line 4: this is not valid JSON/],
  ['[\n{"k":1,"tickets":[1]}', /line 2: this is not valid JSON/],
  ['k,tickets\n1,"[1\n1,2\n', /line 2: a quote is opened/],
  ["5\n1 9 4 7 2\n", /give it with --k/],
  ['[{"tickets":[1]}]', /board 1: the board has no k/],
  ["\n\n", /holds no boards/],
  ["PK\x03\x04...", /workbook/],
])("%j is refused with its cause", async (contents, message) => {
  await expect(read(contents)).rejects.toThrow(message);
});

const MANY = Array.from({ length: 6000 }, (_, i) => ({
  k: 1 + (i % 2),
  tickets: [-i, i % 7, 30_000 - i, 5].map((value) => value + 0),
}));

test.each(
  Object.entries({
    "a list on one line": JSON.stringify(MANY),
    "a list within an object": JSON.stringify({ note: 'say "boards": [', boards: MANY, more: [1] }, null, 1),
    "JSON Lines": MANY.map((board) => JSON.stringify(board)).join("\n"),
    "cells over two lines": `note,k,tickets\n${MANY.map(({ k, tickets }) => `"a ""b""\nc",${k},"[${tickets}]"`).join("\n")}`,
    "contest text": MANY.map(({ k, tickets }) => `4 ${k} ${tickets.join("\n")}`).join(" "),
  }),
)("%s reads the same when it comes in many pieces", async (_, text) => {
  for (const saving of ["BOM and CRLF", "CR alone", "UTF-16"])
    expect(await read(SAVINGS[saving](text)), saving).toEqual(MANY);
  const broken = text.replace("25000", "2x5000");
  await expect(read(broken)).rejects.toThrow(
    new RegExp(`line (${[0, 1].map((less) => broken.split("2x5")[0].split("\n").length - less).join("|")})\\b`),
  );
});

test.each([
  ["5\n1 9 4 7 2\n", [[1, 9, 4, 7, 2]], 1],
  ["2\n1\n9\n1\n4\n0\n", [[1, 9], [4]], 1],
  ["t1,t2\n1,9\n", [[1, 9]], 1],
  ['[{"tickets":[1,9]}]', [[1, 9]], 1],
  ["3 2\n1 9 4\n", [[1, 9, 4]], 2],
])("--k stands in only where %j has no K", async (text, rows, k) => {
  expect(await read(text, { k: "1" })).toEqual(rows.map((tickets) => ({ k, tickets })));
});
