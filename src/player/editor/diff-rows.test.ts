import { expect, test } from "vitest";
import { alignLines } from "./diff-rows";

const shape = (column) => column.map((line) => line && `${line.number}${line.changed ? "*" : ""}`);

test("sets changed lines beside each other, and overlooks indentation and line ends", () => {
  const { mine, solution } = alignLines("a\r\nold\r\nz\r\n", "a\nnew\nnewer\n  z");
  expect(shape(mine)).toEqual(["1", "2*", undefined, "3"]);
  expect(shape(solution)).toEqual(["1", "2*", "3*", "4"]);
});

test("shows both texts whole when they have nothing in common", () => {
  const { mine, solution } = alignLines("x\n".repeat(5000), "y");
  expect(mine.filter((line) => line?.changed)).toHaveLength(5000);
  expect(shape(solution).filter(Boolean)).toEqual(["1*"]);
});
