// AssemblyScript: weighs a tile of 256 guesses against a list of candidates, sixteen guesses to a vector.
//
// A tile holds one row per place (each guess's symbol there) and one per symbol (how often each guess has it).
// A candidate is its symbols, each with the number of times it came before. Its k-th use of a symbol is matched
// by every guess that has the symbol more than k times, so an answer is a sum of byte comparisons.

const TILE: usize = 256;
/** Candidates in one pass, few enough for byte counters and for the first-level cache. */
const CHUNK: i32 = 64;
const COSTS: usize = 0;
const ANSWERS: usize = COSTS + 8 * TILE;
/** One row of 32-bit sizes for each possible answer. */
const SIZES: usize = ANSWERS + <usize>CHUNK * TILE;
const SIZES_ROW: usize = 4 * TILE + 64;

export function scratchBytes(): i32 {
  return <i32>(SIZES + 96 * SIZES_ROW);
}

function scoreCandidate(tile: usize, candidate: usize, length: i32, answers: usize): void {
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

/** Fills SIZES, and returns its end. */
function sizeGroups(tile: usize, candidates: usize, count: i32, length: i32): usize {
  const end = SIZES + <usize>(((length + 1) * (length + 2)) / 2) * SIZES_ROW;
  memory.fill(SIZES, 0, end - SIZES);
  for (let first = 0; first < count; first += CHUNK) {
    const chunk = min(CHUNK, count - first);
    for (let i = 0; i < chunk; i++) {
      scoreCandidate(tile, candidates + <usize>(2 * length * (first + i)), length, ANSWERS + <usize>i * TILE);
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
  for (let at: usize = 0; at < 4 * TILE; at += 4) {
    let cost: f64 = 0;
    for (let sizes = SIZES + at; sizes < end; sizes += SIZES_ROW) cost += load<f64>(weights + 8 * load<u32>(sizes));
    store<f64>(COSTS + 2 * at, cost);
  }
}
