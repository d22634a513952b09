import fc from "fast-check";
import { expect, test } from "vitest";
import { DOT_RADIUS, distance, LABEL_RADIUS, placeLabels } from "./place-labels.ts";

const WIDTH = 280;
const HEIGHT = 270;
const anywhere = fc.record({ x: fc.nat(WIDTH), y: fc.nat(HEIGHT) });
const inOneCorner = fc.record({ x: fc.nat(3), y: fc.integer({ min: HEIGHT - 3, max: HEIGHT }) });

test.for([
  ["scattered", anywhere],
  ["heaped in a corner", inOneCorner],
])("with dots that are %s, no label covers a dot, another label or an axis", ([, spot]) => {
  fc.assert(
    fc.property(fc.array(spot, { minLength: 2, maxLength: 36, size: "max" }), (dots) => {
      const labels = placeLabels(dots, WIDTH, HEIGHT);
      expect(labels).toHaveLength(dots.length);
      for (const [i, label] of labels.entries()) {
        const nearest = (spots) => Math.min(...spots.map((other) => distance(label, other)));
        expect(nearest(dots)).toBeGreaterThanOrEqual(LABEL_RADIUS + DOT_RADIUS);
        expect(nearest(labels.slice(0, i))).toBeGreaterThanOrEqual(2 * LABEL_RADIUS);
        expect(Math.min(label.x, WIDTH - label.x, HEIGHT - label.y)).toBeGreaterThanOrEqual(LABEL_RADIUS);
      }
    }),
    { numRuns: 30 },
  );
});

test("a label with room stands right beside its dot", () => {
  expect(placeLabels([{ x: 100, y: 50 }], WIDTH, HEIGHT)).toEqual([{ x: 115, y: 50 }]);
});
