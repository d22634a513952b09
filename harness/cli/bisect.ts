import { BISECT_FLAGS } from "../session/command-flags.ts";
import { type Command, EXIT, expectWords } from "./command.ts";
import { MARKDOWN_FLAG, wantsMarkdown } from "./markdown-flag.ts";

const command: Command = {
  name: "bisect",
  usage: "BOT",
  describe: "Find the first commit at which a bot is slower or weaker",
  flags: { ...BISECT_FLAGS, ...MARKDOWN_FLAG },
  playsGames: true,
  examples: [["bisect ./bot.ts --good v1", "Which commit since v1, and why?"]],
  async run({ words, input: { markdown, ...input }, terminal, workspace }) {
    expectWords(command, words, 1);
    const { readBisectRequest } = await import("../session/requests/bisect.ts");
    const { bisect } = await import("../commands/bisect/bisect.ts");
    const { bisectText } = await import("../present/terminal/bisect-text.ts");
    const { AS_MARKDOWN, FOR_TERMINAL } = await import("../present/terminal/causes-text.ts");

    const form = wantsMarkdown(markdown, terminal) ? AS_MARKDOWN : FOR_TERMINAL;
    const request = await readBisectRequest({ ...input, bot: words[0] }, workspace);
    const result = await bisect(request, { onStep: terminal.note, onProgress: terminal.logProgress });
    await terminal.result(result, () => bisectText(result, form));
    return result.verdict === "ok" ? EXIT.done : EXIT.checkFailed;
  },
};

export default command;
