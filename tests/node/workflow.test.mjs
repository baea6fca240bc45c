import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { test } from "node:test";
import which from "which";
import { root } from "./support.mjs";

const skip = !which.sync("actionlint", { nothrow: true }) && "needs actionlint";

test("the workflow that publishes the site passes actionlint", { skip }, () => {
  const { status, stdout } = spawnSync("actionlint", [".github/workflows/pages.yml"], {
    cwd: root,
    encoding: "utf8",
  });
  assert.equal(status, 0, stdout);
});
