# How much armour does it take to blunt a katana? A chest piece is 15.
name: Katana against armour
description: A soldier with a katana fights an unarmed vagabond in more and more armour.
trials: 10000

characters:
  Soldier: { preset: soldier }
  Vagabond: { preset: vagabond, armor: 15 }

stages:
  - fight: {}

# Variants are named sets of changes. Here they are the two ways to read the book.
variants:
  ATP adds to STR: {}
  ATP replaces STR: { rules.weaponDamage: replace }

sweep:
  characters.vagabond.armor: 0..24 by 3

expect:
  - { metric: win.soldier, atLeast: 0.5, where: { characters.vagabond.armor: 0 } }
