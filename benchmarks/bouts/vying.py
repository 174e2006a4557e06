from duels import Bout


def _first(view, *verbs):
    """The dearest move of the first verb on offer; nothing, where the question is not a bet."""
    moves = view.legal_moves()[::-1]
    return next((move for verb in verbs for move in moves if move.verb == verb), None)


TRICKS = {
    "always raise": lambda view: _first(view, "raise to", "bet", "call", "check", "pay"),
    # Where there is no checking, it bets to stay in.
    "always call": lambda view: _first(view, "call", "check", "bet", "pay"),
}


def bout(game, deals, trick_deals, quick, players=None):
    """At a sixtieth of the usual effort, since poker's luck takes many deals to even out."""
    return Bout(game, deals, quick, 1000, players, tricks=TRICKS, trick_deals=trick_deals)


BOUTS = [
    bout("american-brag", 110, 30, 60),
    bout("bluff", 150, 50, 150),
    bout("bouillotte", 200, 60, 400),
    bout("brag", 110, 30, 60),
]
