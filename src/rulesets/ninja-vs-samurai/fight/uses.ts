// The bits of a fight's `uses`. It asks about them at every attack, and so pays next to nothing for a rule that it lacks.
// The bundler puts these numbers in place only while this file imports nothing.

export const TECHNIQUES = 1;
export const CONTROL_TECHNIQUES = 2;
export const HOLDS = 4;
/** Anything at all on an Action or a Reaction Roll. */
export const ATTACK_MODIFIERS = 8;
/** Anything but leftover DEF on a Control Roll. */
export const CONTROL_MODIFIERS = 16;
/** A gap, or a bow. */
export const RANGE = 32;
export const BLEEDING = 64;
export const FINISHING_OFF = 128;
export const ANY_MISS_ENDS_TURN = 256;
export const LEFTOVER_ALWAYS = 512;
export const LEFTOVER_OUT_OF_STAMINA = 1024;
export const DEF_PER_ATTACKER = 2048;
/** A plugin picks targets, and may pick another after any attack. */
export const FICKLE_TARGETS = 4096;
/** Two hits by one fighter on one target can differ even without a technique, or a plugin hears of each. */
export const VARIED_HITS = 8192;
