# 1,000 cells of duels much like the even one.
include: even-duel.yaml
sweep:
  characters.a.hea: 138..177
  characters.b.hea: 188..212
