name: The river
include: [../../drowning.yaml, rules.yaml]
