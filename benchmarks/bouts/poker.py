from bouts.vying import bout

# The longest games are played three-handed, which doubles the deals that the time allows.
BOUTS = [
    bout("bank-night", 90, 10, 80, players=3),
    bout("baseball", 150, 20, 60, players=3),
    bout("beat-your-neighbor", 100, 20, 60),
    bout("bedsprings", 150, 20, 120, players=3),
    bout("best-flush", 90, 12, 60),
    bout("bet-or-drop", 110, 200, 50),
    bout("betty-hutton", 170, 20, 80, players=3),
    bout("bimbo", 60, 12, 80),
    bout("blind-and-straddle", 130, 12, 50),
    bout("blind-opening", 80, 200, 50),
    bout("blind-stud", 130, 20, 100, players=3),
    bout("blind-tiger", 80, 12, 50),
    bout("bobtail-opener", 90, 12, 40),
    bout("bobtail-stud", 150, 20, 80, players=3),
    bout("butcher-boy", 110, 12, 80, players=3),
    bout("straight-poker", 100, 30, 60),
]
