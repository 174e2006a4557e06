from duels import Bout

BOUTS = [
    Bout("beleaguered-castle", 60, 60),
    Bout("betrothal", 60, 30),
    Bout("big-forty", 120, 20, effort=20_000),
    Bout("bisley", 60, 30),
]
