import type { PlainRecord } from "../../../common/plain.ts";

export const PRESETS: Readonly<Record<string, PlainRecord>> = {
  // p. 50; p. 51 gives the thug DEF 3.
  kanuki: {
    hea: 157,
    def: 10,
    sta: 9,
    str: 11,
    ki: 1248,
    techniques: [{ use: "prophet", when: { round: 1 } }, "downward-elbow", "arm-bar"],
  },
  "street-thug": { hea: 107, def: 4, sta: 2, str: 4, ki: 36 },
  novice: {},
  // The Kushihara module.
  soldier: { hea: 118, def: 2, sta: 2, str: 3, ki: 131, mov: 4, awa: 3, ste: 3, phb: 5, car: 6, weapon: "katana" },
  vagabond: { hea: 118, def: 5, sta: 4, str: 6, ki: 80, mov: 5, awa: 3, ste: 4, phb: 4, car: 5 },
  // The Kurai Hitokage module.
  "undead-soldier": { hea: 55, def: 5, sta: 5, str: 6, ki: 30, mov: 5, awa: 4, ste: 2, phb: 0, car: 10 },
  "undead-commander": { hea: 65, def: 5, sta: 5, str: 8, ki: 100, mov: 5, awa: 4, ste: 2, phb: 0, car: 10 },
  // The GM book. Their Mystic Arts are not modelled.
  akashita: { hea: 120, def: 2, sta: 3, str: 3, ki: 1300, mov: 4, awa: 1, ste: 2, phb: 3, car: 6 },
  tesso: { hea: 110, def: 3, sta: 2, str: 6, ki: 800, mov: 1, awa: 2, ste: 2, phb: 2, car: 6 },
};
