import { expect, test } from "@playwright/test";
import { merge } from "../src/program/merge";

const milestone = (days: number, points: number) => ({ measure: "STREAK", days, reward: { points } });

const cases = {
  "each adds a tag and removes another": {
    base: { tags: ["a", "b"] },
    mine: { tags: ["b", "c"] },
    theirs: { tags: ["a", "d"] },
    merged: { tags: ["d", "c"] },
    clashes: [],
  },
  "one moves a milestone, and the other changes its reward": {
    base: { milestones: [milestone(7, 10)] },
    mine: { milestones: [milestone(10, 10)] },
    theirs: { milestones: [milestone(3, 5), milestone(7, 20)] },
    merged: { milestones: [milestone(3, 5), milestone(10, 20)] },
    clashes: [],
  },
  "both move one milestone": {
    base: { milestones: [milestone(7, 10)] },
    mine: { milestones: [milestone(10, 10)] },
    theirs: { milestones: [milestone(14, 10)] },
    merged: { milestones: [milestone(10, 10)] },
    clashes: [[10, 14]],
  },
  "one removes a row that the other has changed": {
    base: { gifts: [{ key: "tea", price: 1 }] },
    mine: { gifts: [] },
    theirs: { gifts: [{ key: "tea", price: 2 }] },
    merged: { gifts: [] },
    clashes: [[undefined, { key: "tea", price: 2 }]],
  },
  "new rows that have no key yet stay apart": {
    base: { gifts: [] },
    mine: { gifts: [{ key: "" }, { key: "" }] },
    theirs: { gifts: [{ key: "tea" }] },
    merged: { gifts: [{ key: "tea" }, { key: "" }, { key: "" }] },
    clashes: [],
  },
  "one adds a day to the cycle, and the other changes the first": {
    base: { cycle: [{ points: 1 }] },
    mine: { cycle: [{ points: 1 }, { points: 1 }] },
    theirs: { cycle: [{ points: 5 }] },
    merged: { cycle: [{ points: 5 }, { points: 1 }] },
    clashes: [],
  },
};

for (const [name, { base, mine, theirs, ...expected }] of Object.entries(cases)) {
  test(`edits merge when ${name}`, () => {
    const { merged, clashes } = merge<object>(base, mine, theirs);
    expect({ merged, clashes: clashes.map((clash) => [clash.mine, clash.theirs]) }).toEqual(expected);
  });
}
