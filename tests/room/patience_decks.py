"""Stacked deals of patience whose ways out can be read off the cards."""

from tests.support import dealt


def _cards(ranks, suits="CDHS"):
    return " ".join(rank + suit for rank in ranks for suit in suits)


# Every column descends, except that the three of clubs lies on the two.
CASTLE = dealt(
    _cards("765423", "C"),
    *(_cards("765432", suit) for suit in "DHS"),
    *(_cards("KQJT98", suit) for suit in "CDHS"),
)
CASTLE_OPENING = ["move 2D to foundation", "move 3D to foundation"]
CASTLE_KEY = "move 3C to 4D"

BISLEY = _cards("KQJT98765432")

# The columns descend from the kings to the nines, and the stock rises from the aces.
FORTY_STOCK = _cards("AA22334455667788").split()
FORTY = " ".join([_cards("KKQQJJTT99"), *FORTY_STOCK])
