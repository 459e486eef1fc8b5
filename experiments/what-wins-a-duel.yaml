# Two equals fight. Which point, or which technique, tips it furthest?
#   lethality sensitivity what-wins-a-duel --metric win.hero --who hero
# Add --readings, in place of --who, to see which of the book's unclear sentences decide how long it takes:
#   lethality sensitivity what-wins-a-duel --metric rounds --readings
name: What wins a duel
description: Two wounded vagabonds fight unarmed, so that any change to one is the whole of the difference.
trials: 2000

characters:
  Hero: { preset: vagabond, hea: 40+1d20 }
  Rival: { preset: vagabond, hea: 40+1d20 }

expect:
  - { metric: win.hero, atLeast: 0.4, atMost: 0.6 }
