from duels import Bout

BOUTS = [
    Bout("beleaguered-castle", 60, 60),
    Bout("betrothal", 60, 30),
    Bout("big-forty", 25, 20),
    Bout("bisley", 60, 30),
]
