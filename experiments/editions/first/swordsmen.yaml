name: The swordsmen
include: ../../swordsmen.yaml
