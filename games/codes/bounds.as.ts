// AssemblyScript: for every guess at once, a lower bound on the tries that a set of candidates needs with it.
//
// The table has a row of answers for each secret, one byte a guess. At best, one member of a group takes one more try,
// the next `branches` take two, and the rest three. So a bound is two tries for each candidate, and one more for each
// that is not the first of its group, and again for each that lies deeper still.

/** For each guess, its bound in 16 bits. */
const BOUNDS: usize = 0;
let guesses: usize = 0;
/** The addresses of the candidates' rows. */
let rows: usize = 0;
/** Those rows' part that is being worked on, 32 guesses wide. */
let block: usize = 0;

export function layOut(width: usize, rowsAt: usize, blockAt: usize): void {
  guesses = width;
  rows = rowsAt;
  block = blockAt;
}

function put(at: usize, count: i32, later: v128): void {
  const twice = i16x8.splat(<i16>(2 * count));
  v128.store(BOUNDS + 2 * at, i16x8.add(twice, i16x8.extend_low_i8x16_u(later)));
  v128.store(BOUNDS + 2 * at, i16x8.add(twice, i16x8.extend_high_i8x16_u(later)), 16);
}

/** Fills the block, and returns its end. */
function gather(at: usize, count: i32): usize {
  let to = block;
  for (let row = rows, end = rows + 4 * <usize>count; row < end; row += 4, to += 32) {
    const from = <usize>load<u32>(row) + at;
    v128.store(to, v128.load(from, 0), 0);
    v128.store(to, v128.load(from, 16), 16);
  }
  return to;
}

function addGroups(at: usize, sizes: v128, shallow: v128): void {
  const more = i16x8.add(i16x8.sub_sat_u(sizes, i16x8.splat(1)), i16x8.sub_sat_u(sizes, shallow));
  v128.store(BOUNDS + 2 * at, i16x8.add_sat_u(v128.load(BOUNDS + 2 * at), more));
}

/** Counts each answer in turn, in bytes for as long as those cannot overflow. */
export function bySizes(count: i32, branches: i32): void {
  const none = i8x16.splat(0);
  const shallow = i16x8.splat(<i16>(1 + branches));
  for (let at: usize = 0; at < guesses; at += 32) {
    const end = gather(at, count);
    put(at, count, none);
    put(at + 16, count, none);
    for (let answer = 0; answer < branches; answer++) {
      const wanted = i8x16.splat(<i8>answer);
      let a = none;
      let b = none;
      let c = none;
      let d = none;
      for (let row = block; row < end; ) {
        let low = none;
        let high = none;
        for (const stop = min(end, row + 255 * 32); row < stop; row += 32) {
          low = i8x16.sub(low, i8x16.eq(v128.load(row, 0), wanted));
          high = i8x16.sub(high, i8x16.eq(v128.load(row, 16), wanted));
        }
        a = i16x8.add(a, i16x8.extend_low_i8x16_u(low));
        b = i16x8.add(b, i16x8.extend_high_i8x16_u(low));
        c = i16x8.add(c, i16x8.extend_low_i8x16_u(high));
        d = i16x8.add(d, i16x8.extend_high_i8x16_u(high));
      }
      addGroups(at, a, shallow);
      addGroups(at + 8, b, shallow);
      addGroups(at + 16, c, shallow);
      addGroups(at + 24, d, shallow);
    }
  }
}

/** For up to 255 candidates: compares each with those before it, and leaves out the deeper ones. */
export function byPairs(count: i32): void {
  const none = i8x16.splat(0);
  for (let at: usize = 0; at < guesses; at += 32) {
    const end = gather(at, count);
    let laterA = none;
    let laterB = none;
    for (let row = block + 32; row < end; row += 32) {
      const a = v128.load(row, 0);
      const b = v128.load(row, 16);
      let seenA = none;
      let seenB = none;
      for (let before = block; before < row; before += 32) {
        seenA = v128.or(seenA, i8x16.eq(v128.load(before, 0), a));
        seenB = v128.or(seenB, i8x16.eq(v128.load(before, 16), b));
      }
      laterA = i8x16.sub(laterA, seenA);
      laterB = i8x16.sub(laterB, seenB);
    }
    put(at, count, laterA);
    put(at + 16, count, laterB);
  }
}

/** The same for up to 16 answers, by a bit for each. */
export function byBits(count: i32): void {
  const lowBits = i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0);
  const highBits = i8x16(0, 0, 0, 0, 0, 0, 0, 0, 1, 2, 4, 8, 16, 32, 64, -128);
  const all = i8x16.splat(<i8>count);
  const none = i8x16.splat(0);
  const end = rows + 4 * <usize>count;
  for (let at: usize = 0; at < guesses; at += 32) {
    let lowA = none;
    let highA = none;
    let lowB = none;
    let highB = none;
    for (let row = rows; row < end; row += 4) {
      const from = <usize>load<u32>(row) + at;
      const a = v128.load(from, 0);
      const b = v128.load(from, 16);
      lowA = v128.or(lowA, i8x16.swizzle(lowBits, a));
      highA = v128.or(highA, i8x16.swizzle(highBits, a));
      lowB = v128.or(lowB, i8x16.swizzle(lowBits, b));
      highB = v128.or(highB, i8x16.swizzle(highBits, b));
    }
    put(at, count, i8x16.sub(all, i8x16.add(i8x16.popcnt(lowA), i8x16.popcnt(highA))));
    put(at + 16, count, i8x16.sub(all, i8x16.add(i8x16.popcnt(lowB), i8x16.popcnt(highB))));
  }
}

export function least(): i32 {
  let lanes = i16x8.splat(-1);
  for (let at = BOUNDS, end = at + 2 * guesses; at < end; at += 16) lanes = i16x8.min_u(lanes, v128.load(at));
  lanes = i16x8.min_u(lanes, i16x8.shuffle(lanes, lanes, 4, 5, 6, 7, 4, 5, 6, 7));
  lanes = i16x8.min_u(lanes, i16x8.shuffle(lanes, lanes, 2, 3, 2, 3, 2, 3, 2, 3));
  return min<i32>(i16x8.extract_lane_u(lanes, 0), i16x8.extract_lane_u(lanes, 1));
}

/** Lists the guesses whose bounds are below the limit, each after its bound in 32 bits. Returns how many. */
export function below(limit: i32, list: usize): i32 {
  const limits = i16x8.splat(<i16>limit);
  let to = list;
  for (let at: usize = 0; at < guesses; at += 8) {
    let lanes = i16x8.bitmask(i16x8.lt_u(v128.load(BOUNDS + 2 * at), limits));
    for (; lanes !== 0; lanes &= lanes - 1, to += 4) {
      const guess = at + <usize>ctz(lanes);
      store<u32>(to, ((<u32>load<u16>(BOUNDS + 2 * guess)) << 16) | <u32>guess);
    }
  }
  return <i32>((to - list) / 4);
}
