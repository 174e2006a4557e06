from duels import Bout


def taking(view):
    return next((move for move in view.legal_moves() if move.verb.startswith("take")), None)


DISCARD, PILE = {"always taking a discard": taking}, {"always taking the pile": taking}

# Only Block and Boathouse sample the cards to come. In the others, effort changes nothing.
BOUTS = [
    Bout("block-rummy", 200, quick=100, effort=500, tricks=DISCARD, trick_deals=50),
    Bout("boathouse-rummy", 200, quick=30, effort=500, tricks=DISCARD, trick_deals=60),
    Bout("battle-royal", 1500, quick=50, tricks=DISCARD, trick_deals=50),
    Bout("bolivia", 150, quick=15, tricks=PILE, trick_deals=50),
    Bout("brazilian-canasta", 150, quick=15, tricks=PILE, trick_deals=50),
]
