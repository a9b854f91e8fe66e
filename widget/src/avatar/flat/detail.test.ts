import { expect, it } from "vitest";
import { Detail } from "./detail";

/** Paints frames whose cost follows their area, and returns the cost of the last. */
function run(detail: Detail, fullCostMs: (frame: number) => number): number {
  for (let frame = 0; frame < 200; frame++) detail.adjust(fullCostMs(frame) * detail.share ** 2);
  return fullCostMs(0) * detail.share ** 2;
}

it("trades sharpness for 30 frames a second, and takes it back", () => {
  const detail = new Detail();
  expect(run(detail, () => 50)).toBeCloseTo(15, -0.5);
  run(detail, () => 6);
  expect(detail.share).toBe(1);
});

it("stays sharp on a quick device that is often busy", () => {
  const detail = new Detail();
  run(detail, (frame) => (frame % 2 ? 200 : 10));
  expect(detail.share).toBe(1);
});

it("leaves a face to look at, however slow the device", () => {
  const detail = new Detail();
  run(detail, () => 5000);
  expect(detail.share).toBe(0.4);
});
