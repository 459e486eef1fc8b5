# How many street thugs does it take to bring Kanuki down, and does the weather help them?
name: Kanuki vs Street Thug in a storm
description: The two fighters of the book's worked example, in each of its storms, with more and more thugs.
trials: 10000 # for each of the 40 cells

characters:
  # A preset brings the book's figures and, for Kanuki, her techniques.
  Kanuki: { preset: kanuki }
  Street Thug: { preset: street-thug, side: Thugs, count: 1 }

# The report leads with the cell that has these values.
environment: { storm: heavy }

# With no `stages`, a scenario is one fight.

# Every combination is a cell: a list of words, and a range of numbers.
sweep:
  environment.storm: [none, light, medium, heavy, tornadic]
  characters.street-thug.count: 1..8

# `lethality check` judges these.
expect:
  - { metric: down.kanuki, atMost: 0.01, where: { characters.street-thug.count: 1, environment.storm: heavy } }
  - {
      metric: win.kanuki,
      decreasingAlong: characters.street-thug.count,
      where: { characters.street-thug.count: [4, 5, 6, 7] },
    }
