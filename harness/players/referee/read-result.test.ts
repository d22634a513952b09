import { expect, test } from "vitest";
import { readResult } from "./read-result.ts";

test.for([
  ["5\n3\n", [5, 3], []],
  ["WARNING: 2 threads\r\n5 -1\r\nseed=12\r\n7\r\n", [5, -1], [1]],
  ["12\nturns played\n\n-1\n\n-1", [-1, -1], [0, 1]],
  ['{"ranks":[1,0],"errors":[true,false]}', [0, 1], [0]],
  ['turn {1}\n1 2\n{"ranks": [0, 0]}\nbye', [0.5, 0.5], []],
  ['log {\n{\n  "ranks": [0, 1],\n  "test_data": {\n  }\n}\ndone }', [1, 0], []],
])("%j is read", ([output, scores, faulty]) => {
  expect(readResult(output, 2)).toMatchObject({ scores, faulty });
});

test.for(["", "5\n", "1 2 3", "1.5\n2.5", '{"ranks":[0]}', '{"ranks":[0,"1"]}', '{"ranks":[0,1],"errors":[0]}'])(
  "%j is no result",
  (output) => {
    expect(() => readResult(output, 2)).toThrow(/neither 2 whole|"ranks" are not|"errors" are not/);
  },
);
