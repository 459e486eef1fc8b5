name: Soldier against vagabond
include: ../../fair-katana.yaml
