# How much does Awareness protect a swimmer? Each point is one more roll to surface.
name: Drowning odds by water and Awareness
description: One swimmer with MOV 4 crosses 8 yards of water.
trials: 20000

characters:
  Swimmer: { hea: 110, sta: 3, mov: 4, awa: 3 }

environment: { water: deep }

stages:
  # Deep and fast water take MOV away, so the same crossing needs more dives.
  - swim: { yards: 8 }

sweep:
  # The outer list is the axis, so the last entry is one river that is both deep and fast.
  environment.water: [calm, fast, deep, [deep, fast]]
  characters.swimmer.awa: 1..10

expect:
  - { metric: drowned.swimmer, decreasingAlong: characters.swimmer.awa, where: { environment.water: fast } }
  - { metric: drowned.swimmer, atMost: 0.1, where: { environment.water: calm, characters.swimmer.awa: 3 } }
