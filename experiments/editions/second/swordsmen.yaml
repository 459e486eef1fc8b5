name: The swordsmen
include: [../../swordsmen.yaml, rules.yaml]
