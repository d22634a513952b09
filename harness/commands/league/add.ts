import { existsSync } from "node:fs";
import { join } from "node:path";
import { InputError, quoted } from "../../../games/input-error.ts";
import { NO_FILES } from "../../base/code.ts";
import { plainCause } from "../../base/errors.ts";
import { Warnings } from "../../base/warnings.ts";
import { optionsOf } from "../../core/contestant.ts";
import { type Entrant, entrantAssets, gameAssets, type NotStarted } from "../../core/plan.ts";
import type { Driver } from "../../execution/driver.ts";
import { using } from "../../execution/executor.ts";
import { CannotStart } from "../../players/cannot-start.ts";
import { threadDriver } from "../../session/choose-driver.ts";
import { freeze } from "../../session/freeze.ts";
import { keepsGoing, loadStarters } from "../../session/make-plan.ts";
import { tryUsersGame } from "../../session/prepare-game.ts";
import type { LeagueAddRequest } from "../../session/requests/league.ts";
import { firstBoards, planOf } from "../../session/session.ts";
import { MAX_ENTRANTS, type Spec } from "../../session/spec.ts";
import { INPUTS_FOLDER } from "../../store/file-names.ts";
import { changeIndex, type LeagueIndex, type Version } from "../../store/league-index.ts";
import { makeFolders } from "../../store/out-folder.ts";
import { commitOf, nameOfProgram, sourcesOf } from "./provenance.ts";
import { refuseUnfaithfulCopy } from "./try-version.ts";

export interface Added {
  league: string;
  added: Pick<Version, "label" | "spec" | "note" | "commit">[];
  not_started: NotStarted[];
  versions: number;
}

interface Newcomer {
  version: Version;
  /** Whether the user chose its label. */
  isLabelled: boolean;
}

/** This is the same for the same code with the same options and data. */
function identityOf(entrant: Entrant): string {
  const { hash, source } = entrant;
  if (source.kind === "program") {
    const build = source.built && [hash, source.options];
    return JSON.stringify([source.command, source.carried, build]);
  }
  const options = Object.entries(optionsOf(entrant)).sort();
  const data = source.kind === "module" && source.code.carried;
  return JSON.stringify([hash, options, data]);
}

/**
 * Gives a version its place, unless it is there already. A label that the user did not choose gets a number if it is
 * taken.
 */
function enter({ versions }: LeagueIndex, { version, isLabelled }: Newcomer, warnings: Warnings): Version | undefined {
  const isTaken = (label: string) => versions.some((other) => other.label === label);
  const twin = versions.find((other) => identityOf(other) === identityOf(version));
  if (twin && isTaken(version.label) && (!isLabelled || twin.label === version.label)) {
    warnings.tell(`${version.spec} is in the league already, as ${twin.label}`);
    return undefined;
  }
  if (isLabelled && isTaken(version.label)) {
    throw new InputError(`the league has a version ${quoted(version.label)} already; choose another label`);
  }
  if (versions.length === MAX_ENTRANTS) throw new InputError(`a league holds at most ${MAX_ENTRANTS} versions`);
  let { label } = version;
  for (let number = 2; isTaken(label); number++) label = `${version.label}-${number}`;
  if (twin) warnings.tell(`${label} has the same code and options as ${twin.label}`);
  const entered = { ...version, label };
  versions.push(entered);
  return entered;
}

async function newcomerOf(
  entrant: Entrant,
  spec: Spec,
  { session, index, note, extraFiles }: LeagueAddRequest,
  driver: Driver,
): Promise<Newcomer> {
  const { assets, warnings } = session;
  const frozen = { ...entrant, source: freeze(entrant.source, extraFiles, assets) };
  if (entrant.source.kind !== "built-in") {
    await refuseUnfaithfulCopy(planOf(session, [entrant]), { ...index.plan, entrants: [frozen] }, session, driver);
  }
  if (frozen.source.kind === "program" && !frozen.source.built && frozen.source.carried?.[NO_FILES]) {
    warnings.tell(`${entrant.spec} names no file of yours, so none is frozen; name its files with --with`);
  }
  const version = {
    ...frozen,
    label: spec.label ?? (entrant.git ? undefined : nameOfProgram(entrant.source)) ?? entrant.label,
    added: new Date().toISOString(),
    note: note ?? entrant.git?.subject,
    commit: entrant.git?.hash.slice(0, 12) ?? commitOf(entrant.source),
    sources: await sourcesOf(spec, entrant.source, session),
    isRetired: false,
  };
  return { version, isLabelled: spec.label !== undefined };
}

function saveInputs({ session, folder, index }: LeagueAddRequest, newcomers: Newcomer[]): void {
  const versions = newcomers.map(({ version }) => version);
  const names = [
    ...gameAssets(index.plan.game),
    ...entrantAssets(versions),
    ...versions.flatMap(({ sources = [] }) => sources.map(([, asset]) => asset)),
    ...(index.boardsAsset ? [index.boardsAsset] : []),
  ];
  const inputs = join(folder, INPUTS_FOLDER);
  session.assets.copyTo(
    inputs,
    names.filter((name) => !existsSync(join(inputs, name))),
  );
}

/** Freezes bots as they are now, and enters them. The first call makes the league. */
export async function addToLeague(request: LeagueAddRequest): Promise<Added> {
  const { session, folder, index: known } = request;
  const { plan, specs, notStarted } = await loadStarters(session, request.specs);
  const { entrants } = plan;
  tryUsersGame(session, firstBoards(session), entrants);
  const newcomers: Newcomer[] = [];
  await using(threadDriver(session, 1), async (driver) => {
    for (const [i, entrant] of entrants.entries()) {
      try {
        newcomers.push(await newcomerOf(entrant, specs[i], request, driver));
      } catch (error) {
        if (!(error instanceof CannotStart && keepsGoing(session, request.specs))) throw error;
        notStarted.push({ strategy: entrant.label, detail: error.detail });
      }
    }
  });

  // They are entered into a copy first, so that a refusal leaves no folder behind.
  const rehearsal = structuredClone(known);
  for (const newcomer of newcomers) enter(rehearsal, newcomer, new Warnings());
  try {
    makeFolders(folder);
  } catch (error) {
    throw new InputError(`cannot make the folder ${folder}: ${plainCause(error)}`);
  }

  let added: Version[] = [];
  const { versions } = await changeIndex(folder, (index = known) => {
    if (index.id !== known.id) throw new InputError(`another league was made in ${folder} meanwhile; add to that one`);
    saveInputs(request, newcomers);
    added = newcomers.flatMap((newcomer) => enter(index, newcomer, session.warnings) ?? []);
    return index;
  });
  return {
    league: folder,
    added: added.map(({ label, spec, note, commit }) => ({ label, spec, note, commit })),
    not_started: notStarted,
    versions: versions.length,
  };
}
