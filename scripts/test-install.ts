// Installs the package as its users do, outside the checkout, and uses it there. The git install takes the last commit.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import {
  copyFileSync,
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { transformSync } from "esbuild";
import packageJson from "../package.json" with { type: "json" };
import type { Results } from "../src/analysis/results.ts";
import { packageRoot } from "../src/node/package-root.ts";
import type { Figure } from "../src/stats/figure.ts";

const ROOT = packageRoot();
const PLUGINS = ["d20", "washed-ashore"];
/** As Icepool also finds. */
const FIGHTER_WINS = 0.65219;
const TRIALS = 20_000;
const NEWEST_LTS = "26";
/** It refuses git dependencies and install scripts unless they are allowed, and does not run on Node 20. */
const NEWEST_NPM = "12";
const SWIM = {
  characters: { swimmer: { hea: 110, sta: 3, mov: 4, awa: 3 } },
  environment: { water: "deep" },
  stages: [{ swim: { yards: 8 } }],
};
const LIBRARY_USE = `
import { check, loadScenario, merge, type Results, run, workerPool } from "lethality";

const executor = await workerPool({ workers: 2 });
const scenario = await loadScenario("thirst", { set: { trials: 2000 } });
const whole: Results = await run(scenario, { executor });
const shards = [await run(scenario, { shard: { index: 2, of: 2 } }), await run(scenario, { shard: { index: 1, of: 2 } })];
const { checks } = await check(scenario, { executor, baseline: whole });
await executor.close();
// @ts-expect-error: were the types lost, this would be allowed
whole.cells[0].trials satisfies string;
const verdicts: ("pass" | "fail" | "undecided")[] = [...new Set(checks.map(({ verdict }) => verdict))];
console.log(JSON.stringify([JSON.stringify(await merge(shards)) === JSON.stringify(whole), verdicts]));
`;

const scratch = mkdtempSync(join(tmpdir(), "lethality-install-"));

/** Once another npm is installed here, commands use that one. */
const NPM_PREFIX = join(scratch, "npm");

/** The Node that commands run on. */
let node = process.execPath;

function sh(cwd: string, command: string, ...args: string[]): string {
  const path = [join(NPM_PREFIX, "node_modules", ".bin"), dirname(node), process.env.PATH];
  const env = { ...process.env, PATH: path.join(delimiter) };
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    cwd,
    env,
    encoding: "utf8",
    maxBuffer: 2 ** 28,
  });
  assert.equal(status, 0, `${command} ${args.join(" ")} failed in ${cwd}:\n${error ?? ""}${stdout}${stderr}`);
  return stdout;
}

/** A folder with copies of the example plugins, as .ts and as the .js that its kind of project would hold. */
function project(name: string, type?: "module" | "commonjs"): string {
  const folder = join(scratch, name);
  mkdirSync(folder);
  if (type) writeFileSync(join(folder, "package.json"), JSON.stringify({ name, type, private: true }));
  for (const plugin of PLUGINS) {
    const source = readFileSync(join(ROOT, "examples", `${plugin}.ts`), "utf8");
    const { code } = transformSync(source, { loader: "ts", format: type === "commonjs" ? "cjs" : "esm" });
    writeFileSync(join(folder, `${plugin}.ts`), source);
    writeFileSync(join(folder, `${plugin}.js`), code);
  }
  copyFileSync(join(ROOT, "examples", "d20-duel.yaml"), join(folder, "d20-duel.yaml"));
  writeFileSync(join(folder, "swim.json"), JSON.stringify(SWIM));
  return folder;
}

function testExperiment(folder: string, cli: string): void {
  assert.match(sh(folder, cli, "run", "drowning", "--trials", "500", "--workers", "2", "--png"), /Swimmer drowns/);
  const report = join(folder, "reports", "drowning");
  const pictures = readdirSync(join(report, "charts")).filter((name) => name.endsWith(".png"));
  assert.ok(pictures.length > 0, "no chart was drawn as a PNG");
  for (const name of pictures) {
    assert.equal(readFileSync(join(report, "charts", name), "latin1").slice(1, 4), "PNG");
    assert.match(readFileSync(join(report, "charts", name.replace(/png$/, "svg")), "utf8"), /<text/);
  }
  const page = readFileSync(join(report, "report.html"), "utf8");
  assert.match(page, /<svg/);
  sh(folder, cli, "report", report, "--out", "again");
  assert.equal(readFileSync(join(folder, "again", "report.html"), "utf8"), page);
}

function testLibrary(folder: string): void {
  writeFileSync(join(folder, "use.ts"), LIBRARY_USE);
  const compilerOptions = {
    strict: true,
    skipLibCheck: false,
    module: "nodenext",
    target: "es2023",
    types: [],
    outDir: "built",
  };
  const files = ["use.ts", ...PLUGINS.map((plugin) => `${plugin}.ts`)];
  writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions, files }));
  sh(folder, join(ROOT, "node_modules", ".bin", "tsc"), "-p", ".");
  assert.deepEqual(JSON.parse(sh(folder, node, join("built", "use.js"))), [true, ["pass"]]);
}

function testPlugins(folder: string, cli: string, extension: string): void {
  const chance = (metric: string, ...args: string[]): number => {
    const results: Results = JSON.parse(sh(folder, cli, "run", ...args, "--json", "--no-report"));
    return (results.cells[0].metrics[metric] as Figure).estimate ?? Number.NaN;
  };
  const assertOdds = (metric: string, file: string, plugin: string, truth: number): void => {
    const args = [file, "--plugin", `./${plugin}.${extension}`];
    const exact = chance(metric, ...args, "--method", "exact");
    const sampled = chance(metric, ...args, "--trials", String(TRIALS), "--workers", "2");
    assert.ok(Math.abs(exact - truth) < 1e-6, `${plugin}: solved as ${exact}, not ${truth}`);
    assert.ok(Math.abs(sampled - truth) < 2 / Math.sqrt(TRIALS), `${plugin}: sampled as ${sampled}, not ${truth}`);
  };
  assertOdds("win.fighter", "d20-duel.yaml", "d20", FIGHTER_WINS);
  writeFileSync(join(folder, `outer.${extension}`), `export { default } from "./d20.${extension}";`);
  sh(folder, cli, "workbench", "d20-duel.yaml", "--plugin", `outer.${extension}`, "--no-open");
  assert.ok(readFileSync(join(folder, "workbench.html"), "utf8").includes("What an attack must reach to hit."));
  // A swimmer with STA 3 is washed ashore on 3 faces of the d8.
  assertOdds(
    "drowned.swimmer",
    "swim.json",
    "washed-ashore",
    (chance("drowned.swimmer", "swim.json", "--method", "exact") * 5) / 8,
  );
}

function testWorkbook(folder: string, cli: string): void {
  copyFileSync(join(ROOT, "test", "fixtures", "real-files", "party.xlsx"), join(folder, "party.xlsx"));
  writeFileSync(join(folder, "party.yaml"), "roster: party.xlsx");
  assert.match(sh(folder, cli, "run", "party.yaml", "--trials", "10", "--json", "--no-report"), /Élodie/);
  const script = 'const s = await (await import("lethality")).loadScenario("party.yaml"); console.log(s.name);';
  assert.equal(sh(folder, node, "--input-type=module", "-e", script), "party\n");
}

function testContents(folder: string): void {
  for (const name of ["scenario", "game"])
    assert.match(sh(folder, node, "-p", `require("lethality/schema/${name}.schema.json").$schema`), /json-schema/);
  const dist = join(folder, "node_modules", "lethality", "dist");
  const code = readdirSync(dist)
    .filter((name) => /\.c?js$/.test(name))
    .map((name) => readFileSync(join(dist, name), "utf8"))
    .join("\n");
  for (const name of Object.keys(packageJson.dependencies)) {
    const isLoaded = new RegExp(`(from |import\\(|require\\()\\s*"${name}["/]`).test(code);
    assert.ok(isLoaded, `${name} is installed with Lethality, but never loaded: make it a devDependency`);
  }
}

/** Makes later commands run on this release of Node, from conda-forge. Gives whether it could. */
function switchNode(release: string): boolean {
  const prefix = join(scratch, `node-${release}`);
  const args = ["create", "-q", "-y", "-p", prefix, "--override-channels", "-c", "conda-forge", `nodejs=${release}`];
  const path = join(prefix, "bin", "node");
  const isInstalled = spawnSync("micromamba", args).status === 0 && existsSync(path);
  if (isInstalled) node = path;
  else console.log(`Skipped Node ${release}: micromamba is not on PATH, or could not install it.`);
  return isInstalled;
}

/** Installs as docs/guides/ci.md says, and again from the lock file as CI would. Gives the path of the command. */
function testInstall(name: string, source: string): string {
  const folder = project(name, "module");
  const quietly = ["--no-audit", "--no-fund", "--prefer-offline"];
  if (source.startsWith("git+")) writeFileSync(join(folder, ".npmrc"), "allow-git=root\n");
  sh(folder, "npm", "install", "--save-dev", ...quietly, source);
  sh(folder, "npm", "ci", ...quietly);
  const cli = join(folder, "node_modules", ".bin", "lethality");
  testExperiment(folder, cli);
  testLibrary(folder);
  testWorkbook(folder, cli);
  testContents(folder);
  for (const extension of ["ts", "js"]) testPlugins(folder, cli, extension);
  const versions = `Node ${sh(folder, "node", "-v").trim()} and npm ${sh(folder, "npm", "-v").trim()}`;
  console.log(`From ${name}, on ${versions}: the command line, the library, its types and both plugins work.`);
  return cli;
}

try {
  sh(ROOT, "npm", "pack", "--pack-destination", scratch);
  const tarball = join(scratch, readdirSync(scratch)[0]);
  const cli = testInstall("tarball", tarball);
  for (const folder of [project("no-project"), project("commonjs", "commonjs")]) {
    for (const extension of ["ts", "js"]) testPlugins(folder, cli, extension);
  }
  console.log("Both plugins work where Lethality is not installed, and in a CommonJS project.");
  const gitUrl = `git+${pathToFileURL(ROOT).href}#${sh(ROOT, "git", "rev-parse", "HEAD").trim()}`;
  testInstall("git", gitUrl);
  if (switchNode(process.version.startsWith("v20.19.") ? "20.20" : "20.19")) testInstall("tarball-node-20", tarball);
  if (switchNode(NEWEST_LTS)) {
    sh(scratch, "npm", "install", "--no-audit", "--no-fund", "--prefix", NPM_PREFIX, `npm@${NEWEST_NPM}`);
    testInstall("tarball-newest", tarball);
    testInstall("git-newest", gitUrl);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
