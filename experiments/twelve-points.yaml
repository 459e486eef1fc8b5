# If players could spend 12 points on Defense, Stamina and Strength, would one way to do it beat all the others?
#   lethality matchups twelve-points
name: Six ways to spend twelve points
description: Six unarmed fighters with rolled Health, each with twelve points in Defense, Stamina and Strength. Matchups set them in pairs, and a plain run in one brawl.
trials: 4000

characters:
  All-rounder: { def: 4, sta: 4, str: 4 }
  Wall: { def: 8, sta: 2, str: 2 }
  Flurry: { def: 2, sta: 8, str: 2 }
  Brute: { def: 2, sta: 2, str: 8 }
  Berserker: { def: 0, sta: 6, str: 6 }
  Duellist: { def: 6, sta: 2, str: 4 }

expect:
  - { metric: timeout, atMost: 0.01 }
