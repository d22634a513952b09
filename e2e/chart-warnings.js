// Any warning from Vega fails the test that drew the chart.
import { subscribe, unsubscribe } from "node:diagnostics_channel";
import { beforeEach, expect } from "vitest";

const CHANNEL = "turneu:chart-warning";

beforeEach(() => {
  const warnings = [];
  const listener = (warning) => warnings.push(warning);
  subscribe(CHANNEL, listener);
  return () => {
    unsubscribe(CHANNEL, listener);
    expect(warnings, "Vega's warnings").toEqual([]);
  };
});
