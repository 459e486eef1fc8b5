name: The journey
include: ../../journey.yaml
