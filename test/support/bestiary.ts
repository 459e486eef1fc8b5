// Stat blocks of our own, in the format of 5e-bits/5e-database.

export function attack(name, hit) {
  return {
    name,
    desc: `Melee Weapon Attack: +4 to hit, reach 5 ft., one target. Hit: ${hit} damage.`,
    attack_bonus: 4,
  };
}

export function monster(index, own = {}) {
  const scores = ["strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma"];
  return {
    index,
    name: index,
    size: "Medium",
    type: "beast",
    hit_points: 20,
    armor_class: [{ type: "natural", value: 15 }],
    ...Object.fromEntries(scores.map((score) => [score, 10])),
    ...own,
  };
}

export const MONSTERS = [
  monster("bog-rat", { name: "Bog Rat", challenge_rating: 0.25, actions: [attack("Bite", "4 (1d4 + 2) piercing")] }),
  monster("bog-brute", {
    name: "Bog Brute",
    challenge_rating: 5,
    hit_points: 160,
    actions: [
      { name: "Multiattack", desc: "The brute makes three slam attacks." },
      attack("Slam", "24 (4d8 + 6) bludgeoning"),
    ],
  }),
  monster("mire-hag", {
    name: "Mire Hag",
    challenge_rating: 3,
    hit_points: 80,
    special_abilities: [{ name: "Evil Eye", desc: "Whoever meets her gaze forgets how to parry." }],
    actions: [attack("Claws", "13 (2d8 + 4) slashing")],
  }),
];
