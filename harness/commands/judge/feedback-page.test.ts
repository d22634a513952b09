import { expect, test } from "vitest";
import { feedbackPage } from "./feedback-page.ts";

test.for([
  ["N = 100, K = 1", "(N = 100, K = 1)"],
  ["N = 100, small values", "(small values; N = 100, K = 1)"],
  ["all negative, large", "(all negative, large; N = 100, K = 1)"],
  ["", "(N = 100, K = 1)"],
])("a test about '%s' gives its size once", ([about, description]) => {
  const tests = [{ test: 1, about, n: 100, k: 1, verdict: "time-limit" }];
  const grade = { label: "ana", points: 0, max_points: 5, compile_error: null, start_error: null, tests };
  expect(feedbackPage(grade, undefined)).toContain(`**Test 1** ${description}:`);
});
