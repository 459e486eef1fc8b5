import { existsSync, readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { AUTO_LIMITS, EXACT_LIMITS } from "../src/engine/exact/budget.ts";

const read = (path) => readFileSync(path, "utf8");
const pages = [
  "README.md",
  "CHANGELOG.md",
  ...readdirSync("docs", { recursive: true }).flatMap((name) => (name.endsWith(".md") ? join("docs", name) : [])),
];
const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)$/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, "")
      .replaceAll(" ", "-"),
  );

test.each(pages)("every link in %s leads somewhere", (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const path = file ? join(dirname(page), file) : page;
    return !existsSync(path) || (anchor !== "" && !anchorsOf(path).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test("the README lists every page", () => {
  expect(pages.slice(1).filter((page) => !read("README.md").includes(`(${page.replaceAll("\\", "/")})`))).toEqual([]);
});

test.each(["examples/brawl.ts", "examples/poison.ts"])(
  "the plugins page shows %s as it is, in under 80 lines",
  (file) => {
    expect(read("docs/plugins.md")).toContain(read(file));
    expect(read(file).split("\n").length).toBeLessThan(80);
  },
);

test.each(Object.keys(EXACT_LIMITS))("the page on exact odds states the limit on %s", (limit) => {
  expect(read("docs/exact.md")).toContain(
    `| ${EXACT_LIMITS[limit].toLocaleString("en")} | ${AUTO_LIMITS[limit].toLocaleString("en")} |`,
  );
});
