import type { NinjaVsSamurai, Plugin } from "lethality";

/** A house rule: a drowning swimmer who rolls its STA or less on 1d8 is washed ashore, knocked out. */
export default ((api) => {
  const { drown } = api.ruleset<NinjaVsSamurai>("ninja-vs-samurai").procedures;
  return {
    extends: "ninja-vs-samurai",
    reads: ["sta"],
    procedures: {
      drown(swimmer, scene) {
        if (scene.dice.roll(8) > swimmer.sta) return drown(swimmer, scene);
        scene.story?.say(`${swimmer.name} is washed ashore.`);
        scene.procedures.wound(swimmer, Math.max(0, swimmer.hea - scene.rules.knockoutAt), "drowning", scene);
      },
    },
  };
}) satisfies Plugin<NinjaVsSamurai>;
