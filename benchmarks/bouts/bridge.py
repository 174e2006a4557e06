from duels import Bout


def always_bid(view):
    """The cheapest bid; at Bridge Whist, no trump or a double."""
    moves = view.legal_moves()
    bids = (move for move in moves if move.verb == "bid" or move == "name NT")
    return next(bids, "double" if "double" in moves else None)


def bout(game, deals, effort):
    return Bout(game, deals, 60, effort, tricks={"always bid": always_bid}, trick_deals=6)


BOUTS = [
    bout("contract-bridge", 120, 6000),
    bout("auction-bridge", 120, 5000),
    bout("bridge-whist", 120, 5000),
    bout("build-up", 70, 3000),
]
