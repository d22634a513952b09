import { InputError, quoted, within } from "../../games/input-error.ts";
import { MODULE_FILE } from "../base/code.ts";
import { fillCommand } from "../base/shell.ts";
import { LANGUAGES } from "../players/source/languages.ts";
import { sweep, sweepsInCommand } from "./sweep.ts";

export const MAX_ENTRANTS = 200;
export const MAX_LABEL = 100;

/** An entrant as the user wrote it, taken apart. */
export interface Spec {
  label?: string;
  /** The whole spec without its label. */
  text: string;
  kind: "built-in" | "module" | "source" | "program" | "bogdan" | "version" | "object";
  /** A name, a path or a command. */
  target: string;
  options: Record<string, string>;
  object?: unknown;
  /** This is a version's label in the league whose folder is the target. */
  version?: string;
  /** The git revision, or the range of them, at which its files are taken. */
  revision?: string;
  /** Whether it is someone else's file, which gets nothing from beside it and is confined by default. */
  isSubmission?: boolean;
}

export function optionsText(options: Record<string, string>): string {
  const pairs = Object.entries(options).map(([name, value]) => `${name}=${value}`);
  return pairs.length > 0 ? `:${pairs.join(",")}` : "";
}

function parseOptions(text: string | undefined): Record<string, string> {
  const pairs = (text?.split(/[,:](?=\s*[\w-]+=)/) ?? []).map((pair) => {
    const [, name, value] = /^\s*([\w-]+)=(.+)$/s.exec(pair) ?? [];
    if (!name) throw new InputError(`${quoted(pair)} is not an option; write name=value, such as depth=4`);
    return [name, value.trim()];
  });
  const repeated = pairs.find(([name], i) => pairs.findIndex(([other]) => other === name) < i);
  if (repeated) throw new InputError(`the option ${repeated[0]} is given twice`);
  return Object.fromEntries(pairs);
}

/** An equals sign ends a label only if it comes before any colon, and the text does not begin as a path. */
function splitLabel(whole: string): { label?: string; text: string } {
  const at = whole.indexOf("=", 1);
  const label = whole.slice(0, at);
  if (at < 0 || label.includes(":") || /^\.{0,2}[\\/]/.test(label)) return { text: whole.trim() };
  if (label.trim() === "" || label.length > MAX_LABEL) throw new InputError(`a label has 1 to ${MAX_LABEL} characters`);
  return { label, text: whole.slice(at + 1).trim() };
}

function programSpecs(label: string | undefined, text: string): Spec[] {
  if (text.trim() === "cmd:") throw new InputError("cmd: needs a command after it");
  const { template, ranges } = sweepsInCommand(text);
  return sweep(ranges, MAX_ENTRANTS).map((swept) => {
    const filled = fillCommand(template, swept);
    return {
      label: label && label + optionsText(swept),
      text: filled,
      kind: "program",
      target: filled.slice("cmd:".length).trim(),
      options: {},
    };
  });
}

const EXTENSIONS = ["[cm]?[jt]s", ...LANGUAGES.flatMap(({ extensions }) => extensions.map((name) => name.slice(1)))];
const EXTENSION = `\\.(?:${EXTENSIONS.join("|")})`;
/** This matches a file and its options. Only a name that begins as a path may have a colon in it. */
const FILE_SPEC = new RegExp(`^([^:]*${EXTENSION}|(?:[./\\\\]|[a-z]:[\\\\/]).*?${EXTENSION})(?::(.*))?$`, "is");

export const kindOfFile = (path: string) => (MODULE_FILE.test(path) ? "module" : "source");

const gitPrefix = ({ revision }: Spec) => (revision === undefined ? "" : `git:${revision}:`);

export const isRange = ({ revision }: Spec) => revision?.includes("..") === true;

/** The same entrant as it was at a revision. */
export function atRevision(spec: Spec, revision: string): Spec {
  if (!["module", "source", "program", "bogdan"].includes(spec.kind)) {
    throw new InputError(`${spec.text} is no file or program, so git has no revisions of it`);
  }
  return { ...spec, revision, text: `git:${revision}:${spec.text.slice(gitPrefix(spec).length)}` };
}

function gitSpecs(label: string | undefined, text: string): Spec[] {
  const [, revision, rest] = /^git:([^:]+):(.+)$/s.exec(text) ?? [];
  if (!revision) throw new InputError("a revision of a bot is written git:REVISION:SPEC, such as git:main:./bot.ts");
  return specsOf(label, rest).map((spec) => atRevision(spec, revision));
}

/** Returns one spec, or several if the text holds a sweep. */
export function parseSpec(whole: string): Spec[] {
  const { label, text } = splitLabel(whole);
  return text.startsWith("git:") ? gitSpecs(label, text) : specsOf(label, text);
}

function versionSpec(label: string | undefined, text: string): Spec {
  const [, folder, version] = /^league:(.*?)@(.*)$/s.exec(text) ?? [];
  if (!folder || !version) throw new InputError("a league's version is written league:FOLDER@LABEL");
  return { label: label ?? version, text, kind: "version", target: folder, options: {}, version };
}

function olympiadSpec(label: string | undefined, text: string): Spec {
  const target = text.slice("bogdan:".length).trim();
  if (target === "") throw new InputError("bogdan: needs a source file after it");
  return { label, text, kind: "bogdan", target, options: {} };
}

function specsOf(label: string | undefined, text: string): Spec[] {
  if (text.startsWith("cmd:")) return programSpecs(label, text);
  if (text.startsWith("bogdan:")) return [olympiadSpec(label, text)];
  if (text.startsWith("league:")) return [versionSpec(label, text)];
  const file = FILE_SPEC.exec(text);
  const [, target, optionText] = file ?? /^([^:]*)(?::(.*))?$/s.exec(text) ?? [];
  const given = parseOptions(optionText);
  return sweep(given, MAX_ENTRANTS).map((swept) => {
    const options = { ...given, ...swept };
    return {
      label: label && label + optionsText(swept),
      text: target + optionsText(options),
      kind: file ? kindOfFile(target) : "built-in",
      target,
      options,
    };
  });
}

/**
 * Makes the spec of a bot that a script gives as an object. `place` is its place among the entrants, counted from 1.
 */
function objectSpec(object: { name?: unknown }, place: number): Spec {
  const name = (typeof object.name === "string" && object.name.trim()) || `bot${place}`;
  return { text: name, kind: "object", target: name, options: {}, object };
}

function checkedEntrants(entrants: unknown): (string | object)[] {
  const isEntrant = (entrant: unknown) =>
    typeof entrant === "string" || typeof (entrant as { start?: unknown } | null)?.start === "function";
  if (Array.isArray(entrants) && entrants.every(isEntrant)) return entrants;
  throw new InputError(
    'entrants must be a list of specs, such as ["greedy", "./bot.ts"], or of objects with a start() function',
  );
}

/** Reads one entry of a caller's list of entrants, which is a spec or an object. `place` counts from 1. */
export function parseEntrant(entrant: string | object, place: number): Spec[] {
  if (typeof entrant !== "string") return [objectSpec(entrant, place)];
  // The address is not quoted back, since it may hold a password.
  if (/^rediss?:/.test(entrant)) throw new InputError("a Redis address is no entrant; put --queue before it");
  return within(quoted(entrant), () => parseSpec(entrant));
}

export function refuseTooMany({ length }: Spec[]): void {
  if (length > MAX_ENTRANTS) throw new InputError(`there are ${length} entrants, and the limit is ${MAX_ENTRANTS}`);
}

/** Reads a caller's list of entrants. Another `parse` can add kinds that need a look at the disk, such as folders. */
export function parseSpecs(entrants: unknown, parse = parseEntrant): Spec[] {
  const specs = checkedEntrants(entrants).flatMap((entrant, index) => parse(entrant, index + 1));
  refuseTooMany(specs);
  return specs;
}

/** Returns the entrants as a folder keeps them: specs as they were given, and objects by their names. */
export function textsOfEntrants(entrants: unknown): string[] {
  return checkedEntrants(entrants).map((entrant, i) =>
    typeof entrant === "string" ? entrant : objectSpec(entrant, i + 1).text,
  );
}

/** The same entrant with these options. A program has them filled into its command. */
export function withOptions(spec: Spec, chosen: Record<string, string>): Spec {
  if (spec.kind === "program")
    return { ...spec, text: fillCommand(spec.text, chosen), target: fillCommand(spec.target, chosen) };
  const options = { ...spec.options, ...chosen };
  return { ...spec, options, text: gitPrefix(spec) + spec.target + optionsText(options) };
}

/** Whether any of these is a user's file or program, which runs apart from the caller. */
export const hasUsersCode = (specs: Spec[]) => specs.some(({ kind }) => kind !== "built-in" && kind !== "object");
