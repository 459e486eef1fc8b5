# Nanya: how much climate skill does a long stay in the desert need?
name: Nanya survival by climate skill
description: A first-level character, with Life Points rolled anew in each trial, spends 250 hectons in the desert.
ruleset: nanya
trials: 10000

characters:
  Wanderer: { climates: { desert: 70 } }

environment: { climate: desert }

stages:
  - survive: { hectons: 250 }

sweep:
  characters.wanderer.climates.desert: 0..100 by 10

expect:
  - { metric: dead.wanderer, atMost: 0.01, where: { characters.wanderer.climates.desert: 100 } }
