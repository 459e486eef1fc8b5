# A second edition of our own making, to show what a change does to a whole game:
#   lethality compare experiments/editions/first experiments/editions/second
rules:
  attackTie: attacker
  fastWaterSurfacing: 0
  thirstHours: 72
weapons:
  katana: { atp: 15 }
