# lethality run examples/d20-duel.yaml --plugin examples/d20.ts --method exact
name: Fighter against thug
ruleset: d20
characters:
  Fighter: { preset: fighter } # first in the file, so strikes first
  Thug: { preset: thug }
