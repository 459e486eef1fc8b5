# The book does not say who wins a tied attack. How much does it matter, and to whom?
#   lethality compare attack-ties
name: Who wins a tied attack
description: An undead soldier, who strikes often, fights Tesso with more and more Defense, under each reading of a tie.
trials: 4000

characters:
  Undead Soldier: { preset: undead-soldier }
  Tesso: { preset: tesso, def: 5 }

# With no --with and no second file, `compare` sets each variant against the first.
variants:
  defender: {}
  attacker: { rules.attackTie: attacker }
  roll again: { rules.attackTie: reroll }

sweep:
  characters.tesso.def: 1..5

expect:
  - { metric: win.undead-soldier, atLeast: 0.6, where: { variant: defender, characters.tesso.def: 3 } }
