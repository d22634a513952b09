import { weighingBreaker } from "./weighing-breaker.ts";

// The cost is minus the entropy of the answer, in bits.
export default weighingBreaker(
  "entropy",
  "The guess whose answer tells the most",
  (size, candidates) => (size / candidates) * Math.log2(size / candidates),
);
