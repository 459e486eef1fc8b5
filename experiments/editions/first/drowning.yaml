name: The river
include: ../../drowning.yaml
