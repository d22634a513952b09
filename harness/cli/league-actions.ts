import { InputError } from "../../games/input-error.ts";
import { printable } from "../base/printable.ts";
import { pasteable, shellWord, turneuCommand } from "../base/shell.ts";
import { addToLeague } from "../commands/league/add.ts";
import { playLeague } from "../commands/league/play.ts";
import * as versions from "../commands/league/versions.ts";
import { playedText, stalledText } from "../present/league-play.ts";
import { addedText, leagueText } from "../present/terminal/league-text.ts";
import { leagueProgressText } from "../present/terminal/progress-text.ts";
import { leagueResult } from "../results/league/league-result.ts";
import { LEAGUE_SHOW_FLAGS } from "../session/command-flags.ts";
import { peekFlags, readFlags } from "../session/input.ts";
import { type LeaguePlayRequest, readLeagueAddRequest, readLeaguePlayRequest } from "../session/requests/league.ts";
import { readLeague } from "../store/read-league.ts";
import { type Call, EXIT, expectWords } from "./command.ts";
import { RETIRE_FLAGS, SERVE_FLAGS } from "./league.ts";
import type { LiveLeague } from "./live-league.ts";

export async function add(folder: string, { words, input, terminal, workspace }: Call): Promise<number> {
  const added = await addToLeague(await readLeagueAddRequest(folder, words, input, workspace));
  await terminal.result(added, () => addedText(added));
  return EXIT.done;
}

/** The page's code is loaded only here, since its chart library is slow to load. */
async function serveLive(request: LeaguePlayRequest, port: number, { terminal }: Call): Promise<LiveLeague> {
  const { LiveLeague } = await import("./live-league.ts");
  const live = new LiveLeague(request);
  terminal.tell(`Live at ${await live.listen(port)}`);
  return live;
}

export async function play(folder: string, call: Call): Promise<number> {
  const { words, terminal, workspace } = call;
  expectWords({ name: "league play", usage: "DIR" }, words, 0);
  const { serve, port } = peekFlags(SERVE_FLAGS, call.input);
  if (port !== undefined && !serve) throw new InputError("--port is for --serve");
  const request = await readLeaguePlayRequest(folder, { ...call.input, serve: undefined, port: undefined }, workspace);
  terminal.allowWindDown();
  const live = serve ? await serveLive(request, port ?? 0, call) : undefined;
  const result = await playLeague(request, {
    signal: terminal.signal,
    onBegin: () => live?.begin(),
    onProgress: (progress) => terminal.showProgress(leagueProgressText(progress)),
  }).catch(async (error: unknown) => {
    await live?.fail(error);
    throw error;
  });
  await live?.finish(result);

  await terminal.result(result, () => `${leagueText(request.league, result)}\n\n${playedText(request, result)}`);
  if (serve) terminal.tell(`The live page gets no more updates. For a lasting one: ${turneuCommand("report", folder)}`);
  if (result.stalled) {
    terminal.tell(stalledText(result.stalled));
    return EXIT.checkFailed;
  }
  return result.ending === "interrupted" ? EXIT.interrupted : EXIT.done;
}

export async function show(folder: string, { words, input, terminal, workspace }: Call): Promise<number> {
  expectWords({ name: "league show", usage: "DIR" }, words, 0);
  const view = readFlags(LEAGUE_SHOW_FLAGS, input).values;
  const league = await readLeague(folder, workspace.assets);
  const result = leagueResult(league, view);
  await terminal.result(result, () => leagueText(league, result));
  return EXIT.done;
}

export async function retire(folder: string, { words: labels, input, terminal }: Call): Promise<number> {
  const { undo } = readFlags(RETIRE_FLAGS, input).values;
  const result = await versions.retire(folder, labels, undo);
  await terminal.result(result, () => printable(`${undo ? "Brought back" : "Retired"} ${labels.join(", ")}.`));
  return EXIT.done;
}

export async function extract(folder: string, { words, input, terminal }: Call): Promise<number> {
  readFlags({}, input);
  expectWords({ name: "league extract", usage: "DIR VERSION FOLDER" }, words, 2);
  const [label, out] = words;
  const result = versions.extract(folder, label, out);
  const wrote = printable(`Wrote ${result.files.join(", ")}. Enter it as:`);
  await terminal.result(result, () => `${wrote}\n  ${pasteable(shellWord(result.spec))}`);
  return EXIT.done;
}
