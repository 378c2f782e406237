import assert from "node:assert/strict";
import { test } from "node:test";

import { applyPatch } from "../../clients/js/src/patch.js";

test("operations add, remove and replace, in objects, in lists and at the root", () => {
  for (const [before, op, path, value, after] of [
    [{ a: 1 }, "add", "/b", null, { a: 1, b: null }],
    [{ a: [1, 3] }, "add", "/a/1", 2, { a: [1, 2, 3] }],
    [[1], "add", "/1", 2, [1, 2]],
    [[1], "add", "/-", [2], [1, [2]]],
    [{ a: [1, 2, 3] }, "remove", "/a/1", undefined, { a: [1, 3] }],
    [{ a: 1, b: 2 }, "remove", "/a", undefined, { b: 2 }],
    [[{ a: 1 }], "replace", "/0/a", 2, [{ a: 2 }]],
    [{ "a/b": { "~1": { "": 1 } } }, "replace", "/a~1b/~01/", 2, { "a/b": { "~1": { "": 2 } } }],
    [{ a: 1 }, "replace", "", [], []],
  ])
    assert.deepEqual(applyPatch(before, [{ op, path, value }]), after);
});

test("the old document stays as it was, and shares what is unchanged", () => {
  const before = { list: [1, 2, 3], other: {} };
  const after = applyPatch(before, Array(2).fill({ op: "remove", path: "/list/0" }));
  assert.deepEqual([before.list, after.list], [[1, 2, 3], [3]]);
  assert.equal(after.other, before.other);
});

test("a key named __proto__ is a key like any other", () => {
  const after = applyPatch({}, [
    { op: "add", path: "/__proto__", value: {} },
    { op: "add", path: "/__proto__/a", value: 1 },
  ]);
  assert.equal(JSON.stringify(after), '{"__proto__":{"a":1}}');
  assert.equal(Object.getPrototypeOf(after), Object.prototype);
});

test("a patch that does not fit throws", () => {
  for (const [op, path] of [
    ["add", "/list/2"],
    ["add", "/list/length"],
    ["add", "/__proto__/a"],
    ["add", "/list/0/a"],
    ["remove", "/list/1"],
    ["replace", "/lost"],
    ["move", "/list"],
  ])
    assert.throws(() => applyPatch({ list: [1] }, [{ op, path, value: 1 }]), RangeError, path);
});
