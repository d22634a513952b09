/** What `--report` adds to a result. A report that fails does not take the result with it. */
export interface ReportOutcome {
  /** The report's path, if one was asked for. */
  report?: string;
  /** Why it could not be written. */
  report_error?: string;
}
