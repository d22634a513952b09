// AssemblyScript: weighs a tile of 256 guesses against a list of candidates, sixteen guesses to a vector.
//
// A tile holds one row per place (each guess's symbol there) and one per symbol (how often each guess has it).
// A candidate is its symbols, each with the number of times it came before. Its k-th use of a symbol is matched
// by every guess that has the symbol more than k times, so an answer is a sum of byte comparisons.

const TILE: usize = 256;
/** Candidates in one pass, few enough for byte counters and for the first-level cache. */
const CHUNK: i32 = 64;
const COSTS: usize = 0;
const LETTERS: usize = COSTS + 8 * TILE;
const ANSWERS: usize = LETTERS + 256;
/** One row of 32-bit sizes for each possible answer. */
const SIZES: usize = ANSWERS + <usize>CHUNK * TILE;
const SIZES_ROW: usize = 4 * TILE + 64;
const MOST_ANSWERS: usize = 243;

/** Whether answers are Wordle's colours, for up to five places, and not bulls and cows. */
let isColoured = false;

export function useColours(): void {
  isColoured = true;
}

export function scratchBytes(): i32 {
  return <i32>(SIZES + MOST_ANSWERS * SIZES_ROW);
}

function countBulls(tile: usize, candidate: usize, length: i32, answers: usize): void {
  const bull = i8x16.splat(<i8>(length + 1));
  for (let at: usize = 0; at < TILE; at += 64) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let place: usize = 0; place < <usize>length; place++) {
      const symbol = v128.load8_splat(candidate + 2 * place);
      const before = v128.load8_splat(candidate + 2 * place, 1);
      const here = tile + place * TILE + at;
      const uses = tile + (<usize>length + <usize>load<u8>(candidate + 2 * place)) * TILE + at;
      a = i8x16.sub(
        i8x16.add(a, v128.and(i8x16.eq(v128.load(here, 0), symbol), bull)),
        i8x16.gt_s(v128.load(uses, 0), before),
      );
      b = i8x16.sub(
        i8x16.add(b, v128.and(i8x16.eq(v128.load(here, 16), symbol), bull)),
        i8x16.gt_s(v128.load(uses, 16), before),
      );
      c = i8x16.sub(
        i8x16.add(c, v128.and(i8x16.eq(v128.load(here, 32), symbol), bull)),
        i8x16.gt_s(v128.load(uses, 32), before),
      );
      d = i8x16.sub(
        i8x16.add(d, v128.and(i8x16.eq(v128.load(here, 48), symbol), bull)),
        i8x16.gt_s(v128.load(uses, 48), before),
      );
    }
    v128.store(answers + at, a, 0);
    v128.store(answers + at, b, 16);
    v128.store(answers + at, c, 32);
    v128.store(answers + at, d, 48);
  }
}

/** A place is yellow if the candidate has its letter, apart from the greens, more often than the guess had it before. */
function findColours(tile: usize, candidate: usize, length: i32, answers: usize): void {
  const places = <usize>length;
  for (let at: usize = 0; at < TILE; at += 16) {
    // Each code without its greens, which become a letter that no word has.
    for (let place: usize = 0; place < places; place++) {
      const guessed = v128.load(tile + place * TILE + at);
      const hidden = v128.load8_splat(candidate + 2 * place);
      const green = i8x16.eq(guessed, hidden);
      v128.store(LETTERS + 32 * place, v128.or(guessed, green));
      v128.store(LETTERS + 32 * place, v128.or(hidden, green), 16);
    }
    let answer = i8x16.splat(0);
    for (let place: usize = 0; place < places; place++) {
      const letter = v128.load(LETTERS + 32 * place);
      let left = i8x16.splat(0);
      for (let other: usize = 0; other < places; other++)
        left = i8x16.sub(left, i8x16.eq(v128.load(LETTERS + 32 * other, 16), letter));
      for (let before: usize = 0; before < place; before++)
        left = i8x16.add(left, i8x16.eq(v128.load(LETTERS + 32 * before), letter));
      // A green counts as a yellow too, and so comes to 2.
      const marks = i8x16.add(i8x16.gt_s(left, i8x16.splat(0)), i8x16.eq(letter, i8x16.splat(-1)));
      answer = i8x16.sub(i8x16.add(answer, i8x16.add(answer, answer)), marks);
    }
    v128.store(answers + at, answer);
  }
}

/** Writes the candidate's answer to each guess of the tile. */
export function scoreCandidate(tile: usize, candidate: usize, length: i32, answers: usize): void {
  if (isColoured) findColours(tile, candidate, length, answers);
  else countBulls(tile, candidate, length, answers);
}

function addSizes(sizes: usize, bytes: v128): void {
  const low = i16x8.extend_low_i8x16_u(bytes);
  const high = i16x8.extend_high_i8x16_u(bytes);
  v128.store(sizes, i32x4.add(v128.load(sizes, 0), i32x4.extend_low_i16x8_u(low)), 0);
  v128.store(sizes, i32x4.add(v128.load(sizes, 16), i32x4.extend_high_i16x8_u(low)), 16);
  v128.store(sizes, i32x4.add(v128.load(sizes, 32), i32x4.extend_low_i16x8_u(high)), 32);
  v128.store(sizes, i32x4.add(v128.load(sizes, 48), i32x4.extend_high_i16x8_u(high)), 48);
}

function countAnswer(answer: i32, count: i32, sizes: usize): void {
  const wanted = i8x16.splat(<i8>answer);
  const end = ANSWERS + <usize>count * TILE;
  for (let at: usize = 0; at < TILE; at += 64) {
    let a = i8x16.splat(0);
    let b = a;
    let c = a;
    let d = a;
    for (let row = ANSWERS + at; row < end; row += TILE) {
      a = i8x16.sub(a, i8x16.eq(v128.load(row, 0), wanted));
      b = i8x16.sub(b, i8x16.eq(v128.load(row, 16), wanted));
      c = i8x16.sub(c, i8x16.eq(v128.load(row, 32), wanted));
      d = i8x16.sub(d, i8x16.eq(v128.load(row, 48), wanted));
    }
    if (!v128.any_true(v128.or(v128.or(a, b), v128.or(c, d)))) continue;
    addSizes(sizes + 4 * at, a);
    addSizes(sizes + 4 * at + 64, b);
    addSizes(sizes + 4 * at + 128, c);
    addSizes(sizes + 4 * at + 192, d);
  }
}

/** With so many answers, it is quicker to count the candidates one by one. */
function sizeColourGroups(tile: usize, candidates: usize, count: i32, length: i32): usize {
  const end = SIZES + <usize>(3 ** length) * SIZES_ROW;
  memory.fill(SIZES, 0, end - SIZES);
  for (let i = 0; i < count; i++) {
    findColours(tile, candidates + <usize>(2 * length * i), length, ANSWERS);
    for (let lane: usize = 0; lane < TILE; lane++) {
      const size = SIZES + <usize>load<u8>(ANSWERS + lane) * SIZES_ROW + 4 * lane;
      store<u32>(size, load<u32>(size) + 1);
    }
  }
  return end;
}

/** Fills SIZES, and returns its end. */
function sizeGroups(tile: usize, candidates: usize, count: i32, length: i32): usize {
  if (isColoured) return sizeColourGroups(tile, candidates, count, length);
  const end = SIZES + <usize>(((length + 1) * (length + 2)) / 2) * SIZES_ROW;
  memory.fill(SIZES, 0, end - SIZES);
  for (let first = 0; first < count; first += CHUNK) {
    const chunk = min(CHUNK, count - first);
    for (let i = 0; i < chunk; i++) {
      countBulls(tile, candidates + <usize>(2 * length * (first + i)), length, ANSWERS + <usize>i * TILE);
    }
    let sizes = SIZES;
    for (let bulls = 0; bulls <= length; bulls++) {
      for (let matched = bulls; matched <= length; matched++) {
        countAnswer(bulls * (length + 1) + matched, chunk, sizes);
        sizes += SIZES_ROW;
      }
    }
  }
  return end;
}

/** Writes each guess's largest group to COSTS. */
export function largestGroups(tile: usize, candidates: usize, count: i32, length: i32): void {
  const end = sizeGroups(tile, candidates, count, length);
  for (let at: usize = 0; at < 4 * TILE; at += 16) {
    let largest = i32x4.splat(0);
    for (let sizes = SIZES + at; sizes < end; sizes += SIZES_ROW) largest = i32x4.max_s(largest, v128.load(sizes));
    v128.store(COSTS + 2 * at, f64x2.convert_low_i32x4_s(largest));
    v128.store(COSTS + 2 * at, f64x2.convert_low_i32x4_s(i32x4.shuffle(largest, largest, 2, 3, 2, 3)), 16);
  }
}

/** Writes each guess's sum of `weights[size]` over its groups to COSTS. */
export function weighGroups(tile: usize, candidates: usize, count: i32, length: i32, weights: usize): void {
  const end = sizeGroups(tile, candidates, count, length);
  memory.fill(COSTS, 0, 8 * TILE);
  for (let sizes = SIZES; sizes < end; sizes += SIZES_ROW) {
    for (let at: usize = 0; at < 4 * TILE; at += 16) {
      if (!v128.any_true(v128.load(sizes + at))) continue;
      for (let lane = at; lane < at + 16; lane += 4) {
        const cost = COSTS + 2 * lane;
        store<f64>(cost, load<f64>(cost) + load<f64>(weights + 8 * load<u32>(sizes + lane)));
      }
    }
  }
}
