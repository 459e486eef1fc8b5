# Fencers who can turn a blow aside, but only so often. When to parry is the whole game.
game: parry-duel
title: A duel with a parry

attributes:
  hp: { default: 12, min: 0, label: HP }
  breath: { default: 2, min: 0, meaning: The parries that it has left. }

down: hp = 0
initiative: 1d20

actions:
  thrust:
    lose: { target.hp: 1d8 }
  parry:
    meaning: It sees how hard the blow will land, and may turn all of it aside.
    on: { losing: hp }
    cost: { breath: 1 }
    set: { amount: 0 }

presets:
  nervous: { actions: [thrust, parry] }
  patient: { actions: [thrust, { use: parry, when: amount >= 6 or amount >= hp }] }
