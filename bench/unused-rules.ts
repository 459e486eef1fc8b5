import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { build, type Plugin } from "esbuild";
import { loadScenario } from "../src/index.ts";
import { type Ratio, scenarioPath, timed } from "./measure.ts";

const BATCH = 10_000;
const [WARM_BATCHES, COUNTED_BATCHES] = [14, 10];

/** With its bit 0, the test for a rule and all that lies behind it are compiled away. */
const WITHOUT_UNUSED_RULES: Plugin = {
  name: "without-unused-rules",
  setup(bundler) {
    bundler.onLoad({ filter: /fight[\\/]uses\.ts$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/(const (?!LEFTOVER_OUT_OF_STAMINA)\w+) = \d+/g, "$1 = 0"),
      loader: "ts",
    }));
  },
};

/** What the plain duel pays for the rules that it does not use, in instructions, as timings are too noisy to show it. */
export async function unusedRules(): Promise<Ratio[]> {
  const setup = JSON.stringify((await loadScenario(scenarioPath("even-duel"))).cells[0].setup);
  const folder = mkdtempSync(join(tmpdir(), "lethality-bench-"));
  const instructionsATrial = async (which: string, plugins: Plugin[]): Promise<number> => {
    const outfile = join(folder, `${which}.mjs`);
    await build({
      entryPoints: ["bench/bare-duel.ts"],
      outfile,
      bundle: true,
      format: "esm",
      platform: "node",
      minifySyntax: true,
      plugins,
    });
    const count = async (batches: number): Promise<number> => {
      const valgrind = ["--tool=cachegrind", "--cache-sim=no", `--cachegrind-out-file=${join(folder, "counts")}`];
      const node = [process.execPath, "--single-threaded", outfile, which, String(batches), String(BATCH), setup];
      return Number(
        /I\s+refs:\s+([\d,]+)/.exec((await timed("valgrind", [...valgrind, ...node])).stderr)?.[1].replaceAll(",", ""),
      );
    };
    const [warm, all] = await Promise.all([count(WARM_BATCHES), count(WARM_BATCHES + COUNTED_BATCHES)]);
    return (all - warm) / (COUNTED_BATCHES * BATCH);
  };
  try {
    const whole = await instructionsATrial("whole", []);
    const bare = await instructionsATrial("bare", [WITHOUT_UNUSED_RULES]);
    const from = `${whole.toFixed(0)} and ${bare.toFixed(0)} instructions a trial`;
    return [
      {
        what: "even duel: speed over that of a build without the rules that it does not use",
        ratio: bare / whole,
        atLeast: 0.9,
        from,
      },
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
