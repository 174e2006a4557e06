from duels import Bout

from brelan.kernel.cards import HIDDEN

EFFORT = 10_000


def always(*verbs):
    """The first move with one of these verbs: the lowest bid, where there are several."""
    return lambda view: next(
        (m for m in view.legal_moves() if m.verb in verbs and m.card == HIDDEN), None
    )


def bout(game, deals, trick_deals=0, verb="bid", **rest):
    tricks = {f"always {verb}": always(verb)} if trick_deals else {}
    return Bout(game, deals, 150, EFFORT, tricks=tricks, trick_deals=trick_deals, **rest)


BOUTS = [
    bout("beast", 800, 20, "play"),
    bout("belotte", 120, 15, "take"),
    bout("bid-euchre", 300, 20),
    bout("bierspiel", 150, 30, "play"),
    bout("black-jack", 80),
    bout("black-lady", 70),
    bout("blackout", 60, options={"deals": 1, "pattern": "down", "max_cards": 8}),
    bout("blind-all-fours", 120),
    bout("blind-cinch", 70, 10),
    bout("blind-euchre", 180, 20, "take"),
    bout("blucher", 100, 15),
    bout("bourre", 1500, 20, "stay"),
    bout("bid-whist", 100, 30),
    bout("boston", 150, 6),
    bout("boston-de-fontainebleau", 300, 6),
]
