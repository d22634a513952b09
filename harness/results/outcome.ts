/** How a test or a check came out. */
export type Outcome = "passed" | "failed" | "undecided";
