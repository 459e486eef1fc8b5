name: Thirst
include: [../../thirst.yaml, rules.yaml]
