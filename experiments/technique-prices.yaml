# What is each technique worth in Ki, to someone who uses it well? The hero can pay for it once. The rival is the same
# fighter, and spends Ki on plain damage at the book's own rate, 1 for 1, as Side Snap does. The Ki that the rival needs
# to make the fight even is the technique's price. Each variant's name has the book's price, to set beside it.
#   lethality tune technique-prices --vary characters.rival.ki=0..12 --each variant --target win.hero=0.5
# Each `when` is good play: this search finds nothing that is clearly better.
#   lethality tactics technique-prices --side hero --set 'variant=Hook Kick (4 Ki)'
name: What each technique is worth in Ki
description: >-
  Two equal fighters duel. One has a single, well-timed use of a technique, and the other turns each Ki into 1 damage.
  The Ki that makes it even is the technique's worth, and the book's price is in brackets. The duel is short, and
  lasting harm, such as bleeding, is worth more in a longer one.
trials: 20000

techniques:
  plus-8: { ki: 8, damage: 8 }
  plus-4: { ki: 4, damage: 4 }
  plus-2: { ki: 2, damage: 2 }
  plus-1: { ki: 1, damage: 1 }
  # These two are free in the book. A price of 1 holds the hero to one use.
  power-strike: { ki: 1 }
  critical-hit: { ki: 1 }

weapons:
  # Vertical Strike needs a weapon, and this one adds nothing of its own.
  blade: { atp: 0 }

characters:
  # Health is rolled, or a price would hang on whether it saves one whole hit.
  Hero: { hea: 20+1d20, def: 2, sta: 4, str: 5, ki: 2, techniques: [{ use: side-snap, when: target.defLeft = 0 }] }
  Rival:
    hea: 20+1d20
    def: 2
    sta: 4
    str: 5
    ki: 0
    techniques:
      - { use: plus-8, when: target.defLeft = 0 }
      - { use: plus-4, when: target.defLeft = 0 }
      - { use: plus-2, when: target.defLeft = 0 }
      - { use: plus-1, when: target.defLeft = 0 }

# Arm Bar and Back Snap have the same numbers as Side Snap, and Back Thrust as Side Thrust.
variants:
  Side Snap (2 Ki): {}
  Front Grapple (2 Ki):
    characters.hero: { ki: 2, techniques: [{ use: front-grapple, when: firstAttack }] }
  Side Thrust (3 Ki):
    characters.hero: { ki: 3, techniques: [{ use: side-thrust, when: target.defLeft = 0 }] }
  Downward Elbow (4 Ki):
    characters.hero: { ki: 4, techniques: [{ use: downward-elbow, when: target.defLeft = 0 }] }
  Hook Kick (4 Ki):
    characters.hero: { ki: 4, techniques: [{ use: hook-kick, when: target.defLeft = 0 }] }
  Vertical Strike (5 Ki):
    characters.hero: { ki: 5, weapon: blade, techniques: [{ use: vertical-strike, when: target.defLeft = 0 }] }
  Strike to Neck (7 Ki):
    characters.hero: { ki: 7, techniques: [{ use: strike-to-neck, when: target.defLeft = 0 }] }
  Flying Side Kick (8 Ki):
    characters.hero: { ki: 8, techniques: [{ use: flying-side-kick, when: target.defLeft = 0 }] }
  # In this duel the next two do harm whenever they are used, so good play never does.
  Prophet (10 Ki):
    characters.hero: { ki: 10, techniques: [{ use: prophet, when: round = 0 }] }
  Power Strike (free):
    characters.hero: { ki: 1, techniques: [{ use: power-strike, when: round = 0 }] }
  Critical Hit (free):
    characters.hero: { ki: 1, techniques: [{ use: critical-hit, when: target.defLeft = 0 }] }

# No Ki at all, enough for the three small techniques, and enough for all four.
sweep:
  characters.rival.ki: [0, 7, 15]

expect:
  - { metric: win.hero, atLeast: 0.48, where: { characters.rival.ki: 0 } }
