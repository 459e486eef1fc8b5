# How many days can a character last without water? The clock is in hours: 480 of them are 20 days.
name: Days survived without water by Stamina
description: Thirty days without water, for a character with 110 Health.
trials: 10000

characters:
  Castaway: { hea: 110, sta: 4 }

stages:
  - deprivation: { without: water, hours: 720 }

sweep:
  characters.castaway.sta: 1..10

expect:
  - { metric: hoursToDeath.castaway, increasingAlong: characters.castaway.sta }
