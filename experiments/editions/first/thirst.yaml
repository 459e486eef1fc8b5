name: Thirst
include: ../../thirst.yaml
