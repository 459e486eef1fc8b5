# A parry is a reaction, and so a choice. Is it better spent at once, or kept?
name: When to parry
description: Each fencer has two parries. One spends them at once, and one keeps them for the hard blows.
trials: 10000
ruleset: ../games/parry-duel.game.yaml
characters:
  Patient: { preset: patient }
  Nervous: { preset: nervous }
