// The chart of strength against time. Each entrant is a dot with a number, and a key beside the chart has the names.

import { microseconds } from "../../base/figures.ts";
import { printable } from "../../base/printable.ts";
import type { LeaderboardRow } from "../../results/rows.ts";
import { eloText } from "../leaderboard-grid.ts";
import { type Chart, COLOURS, type Size, TOOLTIP, timeAxis } from "./chart.ts";
import { DOT_RADIUS, distance, LABEL_RADIUS, placeLabels, type Spot } from "./place-labels.ts";

export interface CostPoint {
  /** The entrant's line in the leaderboard. Its rank would not do, because entrants can share one. */
  number: number;
  strategy: string;
  elo: number;
  us: number;
}

/** Beyond this many entrants, the chart needs more room. */
const MAX_COMPACT = 8;

/** Lists the entrants that have both a rating and a time. */
export function costPoints(rows: LeaderboardRow[]): CostPoint[] {
  return rows.flatMap(({ strategy, elo, mean_game_us: us }, i) =>
    elo !== null && us ? [{ number: i + 1, strategy, elo, us }] : [],
  );
}

/** Finds the ends of the Elo axis, with a margin that also gives equal ratings an axis. */
function eloDomain(points: CostPoint[]): [number, number] {
  const ratings = points.map(({ elo }) => elo);
  const lowest = Math.min(...ratings);
  const highest = Math.max(...ratings);
  const margin = Math.max((highest - lowest) / 10, 5);
  return [lowest - margin, highest + margin];
}

/** Finds where the line from a dot to its number ends, so that it does not cross the digits. */
function lineEnd(dot: Spot, label: Spot): Spot {
  const share = 1 - (0.8 * LABEL_RADIUS) / distance(dot, label);
  return { x: dot.x + share * (label.x - dot.x), y: dot.y + share * (label.y - dot.y) };
}

const inPixels = (field: string) => ({ field, type: "quantitative", scale: null, axis: null });

export function costChart(points: CostPoint[], size: Size): Chart {
  const width = size.width + (size.isNarrow ? 70 : 60);
  const height = points.length > MAX_COMPACT ? 480 : 270;
  const x = timeAxis(
    "us",
    "time per game",
    points.map(({ us }) => us),
  );
  const [fastest, slowest] = x.scale.domain;
  const [weakest, strongest] = eloDomain(points);
  const y = {
    field: "elo",
    type: "quantitative",
    scale: { domain: [weakest, strongest], nice: false, zero: false },
    axis: { title: "Elo", tickCount: 5 },
  };

  const dots = points.map(({ us, elo }) => ({
    x: (width * Math.log(us / fastest)) / Math.log(slowest / fastest),
    y: (height * (strongest - elo)) / (strongest - weakest),
  }));
  const labels = placeLabels(dots, width, height);
  const values = points.map(({ number, strategy, elo, us }, i) => ({
    number,
    elo,
    us,
    dot: dots[i],
    label: labels[i],
    end: lineEnd(dots[i], labels[i]),
    tooltip: `${printable(strategy)}: Elo ${eloText(elo)}, ${microseconds(us)} a game`,
  }));
  return {
    width,
    height,
    data: { values },
    layer: [
      {
        mark: { type: "rule", color: COLOURS.grey },
        encoding: { x: inPixels("dot.x"), y: inPixels("dot.y"), x2: { field: "end.x" }, y2: { field: "end.y" } },
      },
      { mark: { type: "circle", size: (2 * DOT_RADIUS) ** 2, opacity: 1 }, encoding: { x, y, ...TOOLTIP } },
      {
        name: "numbers",
        mark: { type: "text", fontSize: 11 },
        encoding: { x: inPixels("label.x"), y: inPixels("label.y"), text: { field: "number" } },
      },
    ],
  };
}
