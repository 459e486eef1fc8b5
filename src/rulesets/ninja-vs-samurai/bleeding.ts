import type { Roll } from "../../dice/roll.ts";
import type { AnyScene, Person } from "./game.ts";
import { suffer } from "./health.ts";

/** Bleeding (p. 61): its severity is rolled once. */
export function startBleeding(character: Person, severity: Roll, { dice, story }: AnyScene): void {
  character.bleeding = dice.total(severity);
  story?.say(`${character.name} starts to bleed, at severity ${character.bleeding}.`);
}

/** At the end of a round in which nothing hit it, it loses the severity once, standing or down. */
export function bleed(character: Person, scene: AnyScene): void {
  if (character.bleeding > 0 && !character.hitThisRound)
    suffer(character, "bleeds", character.bleeding, "bleeding", scene);
  character.hitThisRound = 0;
}

/** Whether anyone in the scenario can make another bleed. */
export function canBleed({ everyone }: Pick<AnyScene, "everyone">): boolean {
  return everyone.some(
    ({ sheet, kit }) =>
      sheet.weapon?.bleeds !== undefined ||
      kit.tactics.some(({ technique }) => technique.bleeds !== undefined || technique.critical),
  );
}
