import { because } from "../common-rolls.ts";
import type { AnyScene, Person } from "../game.ts";

/** Snow and sleet are "as rain" (p. 66). */
export function isAsRain({ environment: { precipitation } }: AnyScene): boolean {
  return precipitation === "rain" || precipitation === "snow" || precipitation === "sleet";
}

export function precipitationAwareness(scene: AnyScene): number {
  if (isAsRain(scene)) return scene.rules.rainAwareness;
  return scene.environment.precipitation === "hail" ? scene.rules.hailAwareness : 0;
}

function precipitationMovement({ environment: { precipitation }, rules }: AnyScene, inWater: boolean): number {
  if (inWater && !rules.slowsInWater.includes(precipitation)) return 0;
  if (precipitation === "snow") return rules.snowMovement;
  if (precipitation === "sleet") return rules.sleetMovement;
  return precipitation === "hail" ? rules.hailMovement : 0;
}

/** MOV after water and precipitation. */
export function movementOf(character: Person, inWater: boolean, scene: AnyScene): number {
  const { environment, story } = scene;
  return Math.max(
    0,
    because(story, "Movement", character.mov, "MOV") +
      because(story, "Movement", 0 - character.movLost, "water") +
      because(story, "Movement", precipitationMovement(scene, inWater), environment.precipitation),
  );
}
