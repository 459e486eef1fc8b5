import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, relative, sep } from "node:path";
import { expect, test } from "vitest";
import packageJson from "../package.json";
import { VERSION } from "../src/common/version.ts";

const LAYERS = [
  "common",
  "dice",
  "formula",
  "stats",
  "engine",
  "rulesets",
  "scenario",
  "analysis",
  "report",
  "node",
  "workbench",
  "cli",
  "index.ts",
];
const layerOf = (path) => relative("src", path).split(sep)[0];

const sources = readdirSync("src", { recursive: true })
  .filter((name) => /\.tsx?$/.test(name))
  .map((name) => join("src", name))
  .map((path) => ({ path, layer: layerOf(path), text: readFileSync(path, "utf8") }));
const imports = sources.flatMap(({ path, layer, text }) =>
  [...text.matchAll(/(?:from |import\()"([^"]+)"/g)].map(([, target]) => ({ path, layer, target })),
);

test("a folder imports only from those above it", () => {
  const rankOf = ({ path, target }) => LAYERS.indexOf(layerOf(join(dirname(path), target)));
  expect(imports.filter((each) => each.target.startsWith(".") && rankOf(each) > LAYERS.indexOf(each.layer))).toEqual(
    [],
  );
});

test("only node/ and cli/ import Node's modules", () => {
  expect(
    imports.filter(({ layer, target }) => target.startsWith("node:") && layer !== "node" && layer !== "cli"),
  ).toEqual([]);
});

test("the engine, the statistics and the reports name no game", () => {
  const general = sources.filter(({ layer }) =>
    ["dice", "formula", "stats", "engine", "scenario", "analysis", "report"].includes(layer),
  );
  expect(
    general.filter(({ text }) => /ninja|samurai|nanya|\/rulesets\/(?!game-file)/i.test(text)).map(({ path }) => path),
  ).toEqual([]);
});

test("results carry the package's version", () => {
  expect(VERSION).toBe(packageJson.version);
});

test("no files import each other in a circle, but for types", () => {
  const direct = new Map(
    sources.map(({ path, text }) => [
      path,
      [...text.matchAll(/^(?:import|export) (?!type )[^;]*?from "(\.[^"]+)"/gm)].map(([, to]) =>
        join(dirname(path), to),
      ),
    ]),
  );
  const circular = [...direct].filter(([path, targets]) => {
    const reached = new Set(targets);
    for (const each of reached) for (const next of direct.get(each) ?? []) reached.add(next);
    return reached.has(path);
  });
  expect(circular.map(([path]) => path)).toEqual([]);
});
