// Numbers as the page writes them.

import { narrow } from "../../www/format.ts";
import { writer } from "../../www/views/worked-step/math.tsx";
import { expect, test } from "./support/lab.ts";

test("a worked number is rounded once", () => {
  expect(writer(4)(-0.829449, 1)).toBe("−0.8294");
  // A difference of numbers near 1 has five decimals to give.
  expect(writer(4)(0.00012345, 1)).toBe("0.00012");
});

test("a chart's labels fit its margin, however high or low the loss", () => {
  const values = [0, 0.15, 0.001, 0.0001, 20_000, 150_000, 5e6, 1e7];
  expect(values.map(narrow)).toEqual(["0", "0.15", "0.001", "1e−4", "20000", "1.5e5", "5e6", "1e7"]);
});
