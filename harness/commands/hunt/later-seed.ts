import type { Seed } from "../../../games/random.ts";
import { otherSeed } from "../../core/seeds.ts";

/** The seed that comes so many steps after this one. A large seed gives a large one, which is as hard to guess. */
export function laterSeed(seed: Seed, steps: number): Seed {
  if (typeof seed === "number") return (seed + steps) % 2 ** 32;
  let later: Seed = seed;
  for (let step = 0; step < steps; step++) later = otherSeed(later);
  return later;
}
