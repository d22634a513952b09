export interface Clue {
  guess: string;
  bulls: number;
  cows: number;
  /** In Wordle, a mark for each place: G for green, Y for yellow, - for grey. The greens are the bulls, the yellows the cows. */
  colours?: string;
}

/** How a guess is answered. An answer is one number, from 0. */
export interface Scoring {
  /** The answer to a right guess; every other answer is smaller. */
  solved: number;
  /** The two codes begin at these places of `cells`. */
  score(cells: Uint8Array, guess: number, secret: number): number;
  clue(guess: string, answer: number): Clue;
  answerOf(clue: Clue): number;
}

/** An answer is bulls × (length + 1) + bulls + cows. */
export function bullsAndCows(length: number): Scoring {
  const unmatched = new Uint8Array(256);
  return {
    solved: length * (length + 2),
    score(cells, guess, secret) {
      let answer = 0;
      for (let place = 0; place < length; place++) unmatched[cells[guess + place]]++;
      for (let place = 0; place < length; place++) {
        const symbol = cells[secret + place];
        // Arithmetic in place of branches, which would be a coin toss each.
        const matched = -unmatched[symbol] >>> 31;
        unmatched[symbol] -= matched;
        answer += matched + ((((symbol ^ cells[guess + place]) - 1) >> 31) & (length + 1));
      }
      for (let place = 0; place < length; place++) unmatched[cells[guess + place]] = 0;
      return answer;
    },
    clue(guess, answer) {
      const bulls = Math.floor(answer / (length + 1));
      return { guess, bulls, cows: answer - bulls * (length + 2) };
    },
    answerOf: ({ bulls, cows }) => bulls * (length + 2) + cows,
  };
}

const MARKS = "-YG";

export function colouredClue(guess: string, colours: string): Clue {
  const count = (mark: string) => colours.split(mark).length - 1;
  return { guess, bulls: count("G"), cows: count("Y"), colours };
}

/** Greens first, then yellows from the left while the letter lasts. An answer has a digit of base 3 for each place. */
export function colours(length: number): Scoring {
  const unmatched = new Uint8Array(256);
  return {
    solved: 3 ** length - 1,
    score(cells, guess, secret) {
      let answer = 0;
      for (let place = 0; place < length; place++) {
        if (cells[guess + place] !== cells[secret + place]) unmatched[cells[secret + place]]++;
      }
      for (let place = 0; place < length; place++) {
        const symbol = cells[guess + place];
        const mark = symbol === cells[secret + place] ? 2 : -unmatched[symbol] >>> 31;
        unmatched[symbol] -= mark & 1;
        answer = 3 * answer + mark;
      }
      for (let place = 0; place < length; place++) unmatched[cells[secret + place]] = 0;
      return answer;
    },
    clue: (guess, answer) =>
      colouredClue(guess, [...answer.toString(3).padStart(length, "0")].map((digit) => MARKS[Number(digit)]).join("")),
    answerOf: ({ colours = "" }) => [...colours].reduce((answer, mark) => 3 * answer + MARKS.indexOf(mark), 0),
  };
}
