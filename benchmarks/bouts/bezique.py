from duels import Bout

# Effort bears only on how early the last tricks are searched exactly. Nothing is staked or bid, so
# no one-line strategy applies.
BOUTS = [
    Bout("bezique", 700, quick=30, effort=1000),
    Bout("binochle", 150, quick=30, effort=1000),
    Bout("rubicon-bezique", 150, quick=15, effort=1000),
    Bout("six-pack-bezique", 80, quick=10, effort=1000),
    Bout("eight-pack-bezique", 24, quick=8, effort=1000),
]
