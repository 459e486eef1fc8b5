/** A command whose report is kept under reports/, in the folder that the command picks by itself. */
export interface Experiment {
  readonly folder: string;
  readonly args: readonly string[];
}

function played(name: string): Experiment {
  return { folder: name, args: ["run", name] };
}

function analysed(command: string, name: string, ...flags: string[]): Experiment {
  return { folder: `${name}-${command}`, args: [command, name, ...flags] };
}

export const EXPERIMENTS: readonly Experiment[] = [
  played("kanuki-vs-thug"),
  played("drowning"),
  played("heat-and-cold"),
  played("journey"),
  played("thirst"),
  played("nanya-climate"),
  played("katana-vs-armour"),
  played("d20-fantasy"),
  played("dice-pool"),
  played("partial-success"),
  played("fifth-edition"),
  played("skill-challenge"),
  analysed("tactics", "parry-duel", "--side", "nervous"),
  {
    folder: "second-edition",
    args: ["compare", "experiments/editions/first", "experiments/editions/second", "--out", "reports/second-edition"],
  },
  analysed("compare", "attack-ties"),
  analysed("sensitivity", "what-wins-a-duel", "--metric", "win.hero", "--who", "hero"),
  analysed("tune", "fair-katana", "--vary", "weapons.katana.atp=0..30", "--target", "win.soldier=0.5"),
  analysed(
    "tune",
    "difficulty-table",
    ...["--vary", "characters.foe.count=1..12"],
    ...["--each", "characters.foe.preset", "--each", "characters.hero.count"],
    ...["--target", "easy: win.party>=95%", "--target", "hard: win.party>=70%", "--target", "deadly: win.party<=50%"],
  ),
  analysed(
    "tune",
    "technique-prices",
    ...["--vary", "characters.rival.ki=0..12", "--each", "variant", "--target", "win.hero=0.5"],
  ),
  analysed("tactics", "swordsmen", "--side", "party"),
  analysed("matchups", "twelve-points"),
];
