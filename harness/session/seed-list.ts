import type { Block } from "../base/text-stream.ts";

const COMMENT = /(^|[ \t])(#|\/\/|```).*/gm;
const SEED_PREFIX = /^[ \t]*seed[ \t]*[=:][ \t]*/gim;
const SEED_FIELD = /("seed"\s*:\s*)(-?\d+)(?=\s*[,}])/gi;
/** A bare list is a JSON list of the seeds themselves, and not of objects. */
const BARE_LIST_START = /^\s*\[(?!\s*\{)/;
const LIST_PUNCTUATION = /[[\]"]|,(?=\s*$)/gm;

/**
 * Gives the function that turns each block of a list of seeds, as people keep them, into a plain boards file. It takes
 * `seed=123` lines, comments after a seed, and a JSON list. Seeds stay text, since a number would lose a long one's digits.
 */
export function seedListTidier(): (block: Block) => Block {
  let isBareList: boolean | undefined;
  return (block) => {
    const text = block.text.replace(COMMENT, "").replace(SEED_PREFIX, "").replace(SEED_FIELD, '$1"$2"');
    if (/\S/.test(text)) isBareList ??= BARE_LIST_START.test(text);
    return { ...block, text: isBareList ? text.replace(LIST_PUNCTUATION, "").replaceAll(",", "\n") : text };
  };
}
