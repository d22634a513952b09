import { weighingBreaker } from "./weighing-breaker.ts";

export default weighingBreaker("most-parts", "The guess with the most possible answers", () => -1);
