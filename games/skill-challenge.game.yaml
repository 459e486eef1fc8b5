# A party works at a task with no enemy: so many successes before so many failures.
game: skill-challenge
title: A skill challenge

settings:
  difficulty: { default: 13, meaning: What a d20 and a skill must reach. }
  needed: { default: 6, min: 1, meaning: The successes that win the challenge. }
  allowed: { default: 3, min: 1, meaning: The failures that lose it. }

attributes:
  skill: { default: 3, meaning: Added to its d20. }

counters:
  successes: 0
  failures: 0
  help: { default: 0, hidden: true, meaning: Added to the next attempt of anyone on the side. }

wins: successes >= needed
loses: failures >= allowed

actions:
  attempt:
    target: self
    set: { help: 0 }
    outcomes:
      success: { when: 1d20 + skill + help >= difficulty, gain: { successes: 1 } }
      failure: { gain: { failures: 1 } }
  assist:
    meaning: It helps whoever tries next, and risks a failure only on a roll of 5 or less.
    target: self
    rolls: { die: 1d20 }
    outcomes:
      gets in the way: { when: die <= 5, gain: { failures: 1 } }
      helps: { gain: { help: 4 } }

presets:
  expert: { skill: 8, actions: attempt }
  amateur: { skill: 3, actions: attempt }
  novice: { skill: 0, actions: attempt }
