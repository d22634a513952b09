import { InputError, quoted } from "../../games/input-error.ts";
import type { Options } from "../../games/options.ts";
import { aSwitch, wholeNumber } from "../../games/options.ts";
import { counted, fixed } from "../base/figures.ts";
import { didYouMean } from "../base/nearest.ts";
import { printable } from "../base/printable.ts";
import type { Given } from "../base/settings.ts";
import { readSettings, refuseUnknown } from "../base/settings.ts";
import { shellWord } from "../base/shell.ts";
import {
  LEAGUE_ADD_FLAGS,
  LEAGUE_PLAY_FLAGS,
  LEAGUE_SHOW_FLAGS,
  LEAGUE_VERSION_FLAGS,
} from "../session/command-flags.ts";
import type { Command } from "./command.ts";
import { EXIT } from "./command.ts";
import type { Terminal } from "./terminal.ts";

const SERVE_FLAGS = {
  serve: aSwitch("play: show the report live in a browser on this machine"),
  port: { describe: "play: the port for that; by default a free one", parse: wholeNumber(0, 65_535) },
} satisfies Options;

const RETIRE_FLAGS = { undo: aSwitch("retire: let those versions play again") } satisfies Options;

type Action = (folder: string, words: string[], given: Given, terminal: Terminal) => Promise<number>;

function expectNoMore(words: string[], action: string): void {
  if (words.length > 0) throw new InputError(`league ${action} does not expect ${quoted(words[0])}`);
}

const WHY_ENDED: Record<string, string> = {
  "no-boards": "; every match has had all the boards",
  settled: "; the top is settled, so more take --games or --for",
};

const texts = () => import("../present/terminal/league-text.ts");

const add: Action = async (folder, bots, given, terminal) => {
  const [{ addToLeague }, { addedText }] = await Promise.all([import("../commands/league/add.ts"), texts()]);
  const added = await addToLeague(folder, bots, { ...given, onWarning: terminal.warn });
  await terminal.result(added, () => addedText(added));
  return EXIT.done;
};

const play: Action = async (folder, words, { serve: isServed, port: asked, ...given }, terminal) => {
  expectNoMore(words, "play");
  const { serve, port } = readSettings(SERVE_FLAGS, { serve: isServed, port: asked });
  if (port !== undefined && !serve) throw new InputError("--port is for --serve");
  const [{ playLeague }, { leagueText }, { ProgressBar }] = await Promise.all([
    import("../commands/league/play.ts"),
    texts(),
    import("../present/terminal/progress-bar.ts"),
  ]);
  const bar = new ProgressBar();
  let server: { url: string; close(): void } | undefined;
  terminal.beforeNote = () => bar.clear();
  const { league, result } = await playLeague(folder, {
    ...given,
    signal: terminal.signal,
    onWarning: terminal.warn,
    async onOpen(opened) {
      terminal.windDownOnInterrupt();
      if (!serve) return;
      const [{ servePage }, { livePage }] = await Promise.all([
        import("./serve-page.ts"),
        import("../present/report/league-report.ts"),
      ]);
      server = await servePage(port ?? 0, () => livePage(opened));
      terminal.tell(`Live at ${server.url}`);
    },
    onProgress: ({ games, leader }) =>
      terminal.quiet || bar.show(printable(`${fixed(games)} games${leader ? `, ${leader} leads` : ""}`)),
  }).finally(() => {
    bar.clear();
    server?.close();
  });
  const why = WHY_ENDED[result.ending] ?? "";
  await terminal.result(
    result,
    () => `${leagueText(league, result)}\n\nPlayed ${counted(result.played, "game")}${why}.`,
  );
  if (server) terminal.tell(`The live page has closed. For a lasting one: turneu report ${shellWord(folder)}`);
  if (result.stalled) {
    terminal.tell(
      `Stopped: ${result.stalled} timed out in game after game. Retire it, or play on with --max-timeouts 0.`,
    );
  }
  return result.stalled ? EXIT.checkFailed : result.ending === "interrupted" ? EXIT.interrupted : EXIT.done;
};

const show: Action = async (folder, words, given, terminal) => {
  expectNoMore(words, "show");
  const [{ showLeague }, { leagueText }] = await Promise.all([import("../commands/league/show.ts"), texts()]);
  const { league, result } = await showLeague(folder, given);
  await terminal.result(result, () => leagueText(league, result));
  return EXIT.done;
};

const retire: Action = async (folder, labels, given, terminal) => {
  refuseUnknown(given, RETIRE_FLAGS);
  const { undo } = readSettings(RETIRE_FLAGS, given);
  const result = await (await import("../commands/league/versions.ts")).retire(folder, labels, undo);
  await terminal.result(result, () => printable(`${undo ? "Brought back" : "Retired"} ${labels.join(", ")}.`));
  return EXIT.done;
};

const extract: Action = async (folder, [label, out, ...more], given, terminal) => {
  refuseUnknown(given, {});
  expectNoMore(more, "extract");
  if (out === undefined)
    throw new InputError("something is missing; the command is: turneu league extract DIR VERSION FOLDER");
  const result = (await import("../commands/league/versions.ts")).extract(folder, label, out);
  await terminal.result(result, () =>
    [`Wrote ${result.files.join(", ")}. Enter it as:`, `  ${shellWord(result.spec)}`].map(printable).join("\n"),
  );
  return EXIT.done;
};

const ACTIONS: Record<string, Action> = { add, play, show, retire, extract };

export default {
  name: "league",
  usage: "ACTION DIR",
  describe: "Rate all your versions on one scale: add, play, show, retire, extract",
  flags: {
    ...LEAGUE_VERSION_FLAGS,
    ...LEAGUE_PLAY_FLAGS,
    ...SERVE_FLAGS,
    ...LEAGUE_SHOW_FLAGS,
    ...RETIRE_FLAGS,
    ...LEAGUE_ADD_FLAGS,
  },
  playsGames: true,
  examples: [
    ["league add mine ./bot.ts greedy", "Freeze two versions; the first add takes the game's flags"],
    ["league play mine", "Play until the top is settled"],
    ["league show mine --anchor greedy", "The ratings"],
    ["league retire mine v1", "No more games for v1"],
    ["league extract mine v1 old", "Write its code into the folder old"],
    ["compare ./bot.ts league:mine@v1", "A frozen version as an entrant"],
  ],
  run([action = "", folder, ...words], given, terminal) {
    const names = Object.keys(ACTIONS);
    if (!names.includes(action))
      throw new InputError(`league needs an action${didYouMean(action, names) ?? `: ${names.join(", ")}`}`);
    if (folder === undefined) throw new InputError(`something is missing; the command is: turneu league ${action} DIR`);
    return ACTIONS[action](folder, words, given, terminal);
  },
} satisfies Command;
