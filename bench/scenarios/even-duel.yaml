# The fight that duel.c plays.
characters:
  a: { hea: 157, def: 10, sta: 9, str: 11 }
  b: { hea: 200, def: 6, sta: 8, str: 14 }
