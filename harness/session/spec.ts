import { InputError, quoted } from "../../games/input-error.ts";

export const MAX_ENTRANTS = 200;
export const MAX_LABEL = 100;

/** An entrant as the user wrote it, taken apart. */
export interface Spec {
  label?: string;
  /** The whole spec without its label. */
  text: string;
  kind: "built-in" | "module" | "program" | "bogdan" | "object";
  /** A name, a path or a command. */
  target: string;
  options: Record<string, string>;
  object?: unknown;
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

function splitLabel(whole: string): { label?: string; text: string } {
  const at = whole.indexOf("=", 1);
  const label = whole.slice(0, at);
  if (at < 0 || label.includes(":") || /^\.{0,2}[\\/]/.test(label)) return { text: whole.trim() };
  if (label.trim() === "" || label.length > MAX_LABEL) throw new InputError(`a label has 1 to ${MAX_LABEL} characters`);
  return { label, text: whole.slice(at + 1).trim() };
}

/** Every choice of values for options such as `depth=1..6`. */
function sweep(options: Record<string, string>): Record<string, string>[] {
  let choices: Record<string, string>[] = [{}];
  for (const [name, value] of Object.entries(options)) {
    const [, first, last] = /^(-?[\d.]*\d)?\.\.(-?[\d.]*\d)?$/.exec(value) ?? [];
    if (first === undefined && last === undefined) continue;
    const count = Number(last) - Number(first) + 1;
    if (![first, last].every((end) => /^-?\d+$/.test(end))) {
      throw new InputError(`the sweep ${name}=${value} needs a whole number at each end, such as 1..6`);
    }
    if (count < 1) throw new InputError(`the sweep ${name}=${value} is empty: put the smaller end first`);
    if (count * choices.length > MAX_ENTRANTS) {
      throw new InputError(`the sweep makes ${count * choices.length} entrants, and the limit is ${MAX_ENTRANTS}`);
    }
    choices = choices.flatMap((choice) =>
      Array.from({ length: count }, (_, i) => ({ ...choice, [name]: String(Number(first) + i) })),
    );
  }
  return choices;
}

/** One spec, or several if it holds a sweep. */
export function parseSpec(whole: string): Spec[] {
  const { label, text } = splitLabel(whole);
  const [, prefix, rest] = /^(cmd|bogdan):(.*)$/s.exec(text) ?? [];
  if (prefix) {
    if (rest.trim() === "")
      throw new InputError(`${prefix}: needs ${prefix === "cmd" ? "a command" : "a source file"} after it`);
    return [{ label, text, kind: prefix === "cmd" ? "program" : "bogdan", target: rest.trim(), options: {} }];
  }
  const module = /^([^:]*\.[cm]?[jt]s|(?:[./\\]|[a-z]:[\\/]).*?\.[cm]?[jt]s)(?::(.*))?$/is.exec(text);
  const [, target, optionText] = module ?? /^([^:]*)(?::(.*))?$/s.exec(text) ?? [];
  const given = parseOptions(optionText);
  return sweep(given).map((swept) => {
    const options = { ...given, ...swept };
    return {
      label: label && label + optionsText(swept),
      text: target + optionsText(options),
      kind: module ? "module" : "built-in",
      target,
      options,
    };
  });
}

/** A bot that a script gives as it is. `place` is among the entrants, from 1. */
export function objectSpec(object: { name?: unknown }, place: number): Spec {
  const name = (typeof object.name === "string" && object.name.trim()) || `bot${place}`;
  return { text: name, kind: "object", target: name, options: {}, object };
}
