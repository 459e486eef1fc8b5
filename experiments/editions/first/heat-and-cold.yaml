name: Heat and cold
include: ../../heat-and-cold.yaml
