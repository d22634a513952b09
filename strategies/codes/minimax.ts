import { weighingBreaker } from "./weighing-breaker.ts";

export default weighingBreaker("minimax", "The guess whose worst answer leaves the fewest codes (Knuth)", "largest");
