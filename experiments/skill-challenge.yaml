# A game with no enemy: a side wins or loses by its counters.
name: Across the rooftops
description: Three thieves need six successes before three failures. Should the novice try, or help?
trials: 10000
ruleset: ../games/skill-challenge.game.yaml
characters:
  Novice: { preset: novice, side: thieves }
  Expert: { preset: expert, side: thieves }
  Amateur: { preset: amateur, side: thieves }
variants:
  everyone tries: {}
  the novice helps: { characters.novice.actions: assist }
sweep:
  rules.difficulty: 9..15 by 2
