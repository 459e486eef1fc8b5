// Copies the games that a scenario may name with no file into the source, where a browser can reach them: npm run generate
import { readdirSync, readFileSync, writeFileSync } from "node:fs";

const NAMES = readdirSync(new URL("../games", import.meta.url)).map((file) => file.replace(".game.yaml", ""));
const texts = NAMES.map((name) => [name, readFileSync(new URL(`../games/${name}.game.yaml`, import.meta.url), "utf8")]);
writeFileSync(
  new URL("../src/scenario/bundled-games.json", import.meta.url),
  `${JSON.stringify(Object.fromEntries(texts), null, 2)}\n`,
);
