# They march through the cold, ford the river and are ambushed on the far bank. Who comes home?
name: A cold march, a ford and an ambush
description: A party of three, read from a spreadsheet, meets three bandits and a ronin after a hard day.
trials: 20000

# One character a row, on the side "party". The path is relative to this file.
roster: shared/party.csv

characters:
  Bandit: { preset: street-thug, side: Bandits, count: 3 }
  Ronin: { preset: soldier, side: Bandits }

# Wounds, lost STA and spent Ki carry from each stage into the next.
# In a scenario with a fight, the other stages say who is in them.
stages:
  - exposure: { name: March, who: party, hours: 8, environment: { temperature: 25F } }
  - swim: { name: Ford, who: party, yards: 8, rescues: 1, environment: { water: [fast, cold] } }
  - fight:
      { name: Ambush, ambush: Bandits, retreat: { Bandits: 1/2 }, environment: { dark: true, precipitation: sleet } }
  # Whoever is bleeding goes on bleeding until someone can see to it.
  - wait: { name: Aftermath, rounds: 5 }

expect:
  - { metric: ford/anyDead.party, atMost: 0.2 }
