import { type Clue, type CodeSpace, type Setup, spaceOf } from "../../games/codes/space.ts";
import { clueText, readCode } from "../../games/codes/spelling.ts";
import { counted } from "../base/figures.ts";
import { illegalFault } from "../core/player.ts";
import { type Dialogue, wantsToQuit } from "../players/dialogue.ts";
import type { Computer } from "./computer.ts";

const HOW_TO_ANSWER =
  "Answer with the bulls and the cows, such as 1 2. Type undo to take back an answer, or q to stop.";

function parseAnswer(line: string, guess: string, length: number): Clue | string {
  const [, bulls, cows] = /^(\d+?)\s*(?:b|bulls?)?[\s,;/]*(\d+)\s*(?:c|cows?)?$/i.exec(line)?.map(Number) ?? [];
  if (bulls === undefined) return `That is no answer. ${HOW_TO_ANSWER}`;
  if (bulls + cows > length) return `Bulls and cows together cannot be more than ${length}.`;
  return { guess, bulls, cows };
}

/** Asks until the answer leaves some secret possible. */
async function askAnswer(
  dialogue: Dialogue,
  space: CodeSpace,
  history: Clue[],
  guess: string,
): Promise<Clue | "undo" | undefined> {
  const possible = history.reduce((candidates, clue) => space.fitting(candidates, clue), space.secrets());
  for (;;) {
    const line = await dialogue.ask("bulls cows");
    if (line === undefined || wantsToQuit(line)) return undefined;
    const answer = /^(u|undo|back)$/i.test(line) ? undefined : parseAnswer(line, guess, space.length);
    if (answer === undefined && history.length > 0) return "undo";
    if (typeof answer !== "object") dialogue.say(answer ?? "There is no answer to take back yet.");
    else if (space.fitting(possible, answer).length > 0) return answer;
    else if (history.length === 0)
      dialogue.say("That answer is a contradiction: no secret would get it. Answer again.");
    else {
      dialogue.say("That contradicts your earlier answers: no secret fits them all.");
      dialogue.say(history.map((clue) => `  ${clueText(clue)}`).join("\n"));
      dialogue.say(`Answer for ${guess} again, or type undo to take back the last of those.`);
    }
  }
}

/** A person holds the secret, and answers a breaker's guesses. */
export async function computerGuesses(dialogue: Dialogue, setup: Setup, computer: Computer): Promise<void> {
  const space = spaceOf(setup);
  const kind = setup.words
    ? `a word of ${setup.length} letters`
    : `${setup.length} ${setup.repeats ? "" : "different "}symbols out of ${setup.symbols}`;
  dialogue.say(`Think of a secret: ${kind}${setup.leadingZero ? "" : ", not starting with 0"}.\n${HOW_TO_ANSWER}`);
  const history: Clue[] = [];
  let guess: string | undefined;
  for (;;) {
    if (guess === undefined) {
      // Started afresh each time, since a breaker does not expect an answer to be taken back.
      const refusal = await computer.start(setup);
      const { reply, fault } = refusal ? { reply: undefined, fault: refusal } : await computer.move({ history });
      if (fault) return dialogue.say(computer.forfeitText(fault));
      try {
        guess = space.text(readCode(space, reply));
      } catch (error) {
        return dialogue.say(computer.forfeitText(illegalFault(reply, error)));
      }
    }
    dialogue.say(`Guess ${history.length + 1}: ${guess}`);
    const answer = await askAnswer(dialogue, space, history, guess);
    if (answer === undefined) return dialogue.say("Stopped before the end.");
    if (answer !== "undo" && answer.bulls === setup.length) {
      return dialogue.say(`Your secret is ${guess}: found in ${counted(history.length + 1, "attempt")}.`);
    }
    guess = answer === "undo" ? history.pop()?.guess : undefined;
    if (answer !== "undo") history.push(answer);
  }
}
