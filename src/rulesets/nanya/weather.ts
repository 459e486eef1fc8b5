import type { Roll } from "../../dice/dice.ts";
import type { Scene } from "../../engine/api/scene.ts";
import type { Stage } from "../../engine/api/stage.ts";
import { onlyIf } from "../declare.ts";
import type { Nanya } from "./characters.ts";
import { faultyTable, missingTable, PER_KELVIN, rollNightDrop, rollTemperature, rowsOf } from "./climates.ts";

type WeatherStep = (scene: Scene<Nanya>) => void;

/** A climate may lack any of the steps, so each names its dice. */
function keyed(key: string, step: WeatherStep): WeatherStep {
  return Object.assign((scene: Scene<Nanya>) => step(scene), { key });
}

function rollDayAndNight(scene: Scene<Nanya>): void {
  const { dice, environment, story, world } = scene;
  world.temperature = rollTemperature(scene);
  world.nightTemperature = world.temperature - (environment.climate ? rollNightDrop(environment.climate, dice) : 0);
  const night = environment.climate?.nightDrop
    ? ` and ${world.nightTemperature / PER_KELVIN} K by night`
    : ", and this climate has no night drop";
  story?.say(`It is ${world.temperature / PER_KELVIN} K by day${night}.`);
}

function rollTrees({ dice, environment: { climate }, story, world }: Scene<Nanya>): void {
  if (climate?.treeHeight) world.treeHeight = dice.total(climate.treeHeight);
  story?.say(`The trees are ${world.treeHeight} m tall.`);
}

/** A spell's rate is rolled once, and falls for each of its decimons. */
function spell(kind: "heavy" | "light", rate?: Roll, decimons?: Roll): WeatherStep[] {
  if (rate === undefined || decimons === undefined) return [];
  return [
    keyed(kind, ({ dice, story, world }) => {
      world[`${kind}Rain`] = dice.total(rate) * dice.total(decimons);
      story?.say(`A spell of ${kind} rain brings ${world[`${kind}Rain`]} cm.`);
    }),
  ];
}

export const WEATHER: Stage<Nanya> = {
  meaning: "Rolls a climate's temperature, trees and rain.",
  narrated: true,

  plan({ environment }) {
    const { climate } = environment;
    const hasTable = rowsOf(environment) !== undefined;
    const heavy = spell("heavy", climate?.heavyRainRate, climate?.heavyRainDecimons);
    const light = spell("light", climate?.lightRainRate, climate?.lightRainDecimons);
    const reports = [
      ...onlyIf(hasTable, "temperature", "nightTemperature"),
      ...onlyIf(climate?.treeHeight, "treeHeight"),
      ...onlyIf(heavy.length, "heavyRain"),
      ...onlyIf(light.length, "lightRain"),
    ];
    return {
      begin: [
        ...onlyIf(hasTable, keyed("temperature", rollDayAndNight)),
        ...onlyIf(climate?.treeHeight, keyed("trees", rollTrees)),
        ...heavy,
        ...light,
      ],
      reads: () => [],
      reports,
      headline: reports,
      topics: ["climate"],
    };
  },

  check({ environment }, { rules }) {
    if (environment.climate === undefined)
      return [{ path: [], message: "weather needs `environment.climate`, such as desert" }];
    const fault = faultyTable({ environment, rules });
    if (fault) return [{ path: [], message: fault }];
    const lack = missingTable(environment);
    return onlyIf(lack, { path: [], message: `the temperature is left out: ${lack}`, warning: true });
  },
};
