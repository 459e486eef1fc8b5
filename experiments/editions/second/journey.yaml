name: The journey
include: [../../journey.yaml, rules.yaml]
