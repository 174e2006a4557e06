from duels import Bout

# The effort is enough for the search to change moves as the stock runs out. Nothing is staked or
# bid, so no one-line strategy applies.
BOUTS = [
    Bout("bezique", 700, quick=30, effort=10_000),
    Bout("binochle", 100, quick=30, effort=10_000),
    Bout("rubicon-bezique", 170, quick=15, effort=10_000),
    Bout("six-pack-bezique", 60, quick=10, effort=10_000),
    Bout("eight-pack-bezique", 24, quick=8, effort=10_000),
]
