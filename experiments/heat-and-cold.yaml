# How long can a traveller last in the open? The book treats all harsh weather alike, as the report shows.
name: Survival time in heat and cold by Stamina
description: Three days in the open with no shelter, and nobody to carry a collapsed traveller to safety.
trials: 20000

characters:
  Traveller: { hea: 110, sta: 3 }

# A reading of the book: one who has collapsed goes on losing Health, so the weather can kill.
rules: { afterCollapse: keeps-rolling }

# A temperature needs its unit: F, C or K.
environment: { temperature: 100F }

stages:
  - exposure: { hours: 72 }

sweep:
  environment.temperature: [10F, 100F]
  characters.traveller.sta: 1..8

expect:
  - { metric: hoursToCollapse.traveller, increasingAlong: characters.traveller.sta }
