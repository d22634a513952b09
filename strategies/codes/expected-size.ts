import { weighingBreaker } from "./weighing-breaker.ts";

// A group is met with probability size / candidates, and the divisor is the same for every guess.
export default weighingBreaker(
  "expected-size",
  "The guess that leaves the fewest codes on average",
  (size) => size * size,
);
