// `npm start` is `turneu run`; `npm start -- COMMAND ...` is any other command.
import "./ready.mjs";

const { commands } = await import("../dist/harness/cli/commands.js");
const first = process.argv[2];
if (![...commands.map(({ name }) => name), "--help", "--version"].includes(first)) process.argv.splice(2, 0, "run");
await import("../dist/harness/cli/main.js");
