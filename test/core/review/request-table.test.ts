import fc from "fast-check";
import { expect, test } from "vitest";
import { RequestTable } from "../../../src/core/review/audit/tally/request-table.js";
import { holds } from "../../support/property.js";

const START = Date.UTC(2026, 0);
const DAY = 86_400_000;

test("the table gives back every request, in time order", () => {
  const size = fc.constantFrom(0, 1, 300, 20_000, 70_000);
  const step = fc.constantFrom(0, 1, 1000, DAY);
  const laneStep = fc.constantFrom(1, 30_000);
  holds(
    [size, step, fc.integer({ min: 1, max: 997 }), laneStep],
    (length, milliseconds, stride, lanesApart) => {
      const laneOf = (index) => (index % 7) * lanesApart;
      const timeOf = (index) => START + ((index * stride) % 1009) * milliseconds;
      const table = new RequestTable();
      for (let index = 0; index < length; index++) table.add(timeOf(index), laneOf(index), index);
      const rows = [];
      table.forEachInTimeOrder((time, lane, index) => rows.push({ time, lane, index }));
      const isWrong = ({ time, lane, index }, at) =>
        time !== timeOf(index) || lane !== laneOf(index) || time < rows[at - 1]?.time;
      expect(rows.find(isWrong)).toBeUndefined();
      expect([rows.length, new Set(rows.map(({ index }) => index)).size]).toEqual([length, length]);
    },
    40,
  );
});
