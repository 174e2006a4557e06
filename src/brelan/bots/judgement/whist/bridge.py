"""The four forms of bridge."""

import random
from typing import Any

from brelan.bots.judgement import judges
from brelan.bots.judgement._cardplay import CardPlay
from brelan.bots.judgement.whist._count import Count
from brelan.bots.judgement.whist._natural import GAME_LEVEL, Auction, Bid, Bidder
from brelan.games.whist._contract import BIDS, BOOK, CONTRACT, NO_TRUMP, Call
from brelan.games.whist.auction_bridge import AuctionBridge
from brelan.games.whist.bridge_whist import VALUE, BridgeWhist, Double, MakeTrumps
from brelan.games.whist.build_up import ADDED, AUCTION, DUMMY, Build, BuildUp
from brelan.games.whist.contract_bridge import ContractBridge
from brelan.kernel import HAND, View
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, HIDDEN, SPADES, SUITS, rank, suit
from brelan.mechanics.calls import CALLS


def _play(view: View[Any], seat: int) -> str:
    contract, side = view.table[CONTRACT], seat % 2
    assert contract is not None
    play = CardPlay(view, partners=(side, side + 2))
    return play.move(play.to_win(draw_trumps=contract.declarer % 2 == side))


def _say(view: View[Any], bid: Bid | None) -> str:
    moves = (m for m in view.legal_moves() if m.verb == "bid" and BIDS[m.value] == bid)
    return next(moves, "pass")


@judges(ContractBridge, AuctionBridge)
def bridge(view: View[Any], rng: random.Random) -> str:
    assert view.seat is not None
    if not isinstance(view.ask, Call):
        return _play(view, view.seat)
    auction = Auction(view.table[CALLS])
    bidder = Bidder(Count(view.table[HAND[view.seat]]), auction, view.seat)
    bid = bidder.bid()
    if bid and auction.holder is not None and isinstance(view.game, AuctionBridge):
        # Tricks count whether bid or not, so the cheapest contract is the best.
        strain = bid[1]
        held = bidder.ours and (strain == auction.strain or auction.cheapest(strain) > 2)
        bid = None if held else (auction.cheapest(strain), strain)
    may_double = "double" in view.legal_moves() and not (bid and bid[0] >= GAME_LEVEL[bid[1]])
    return "double" if may_double and bidder.would_double() else _say(view, bid)


@judges(BridgeWhist)
def bridge_whist(view: View[BridgeWhist], rng: random.Random) -> str:
    assert view.seat is not None
    t, hand = view.table, Count(view.table[HAND[view.seat]])
    if isinstance(view.ask, MakeTrumps):
        strain = _make(hand, may_leave=view.seat == t.dealer)
        return next(move for move in view.legal_moves() if move.value == strain)
    if isinstance(view.ask, Double):
        contract = t[CONTRACT]
        assert contract is not None
        trumps = 3 if contract.trumps is None else hand.lengths[contract.trumps]
        # The more there is at stake, the better the hand must be.
        needs = 15 + t[VALUE].bit_length()
        return "double" if hand.high + 2 * (trumps - 3) >= needs else "pass"
    return _play(view, view.seat)


def _make(hand: Count, may_leave: bool) -> int | None:
    """A dear strain with a good hand; otherwise leave it, or keep the stakes low."""
    red = max(HEARTS, DIAMONDS, key=hand.lengths.__getitem__)
    if hand.high >= 14 and sum(map(hand.stops, SUITS)) >= 3 and hand.lengths[HEARTS] < 5:
        return NO_TRUMP
    if hand.lengths[red] >= 5 and hand.high + 2 * hand.lengths[red] >= 20:
        return red
    if may_leave:
        return None
    return CLUBS if hand.lengths[CLUBS] >= 5 and hand.high >= 9 else SPADES


@judges(BuildUp)
def build_up(view: View[BuildUp], rng: random.Random) -> str:
    assert view.seat is not None
    if isinstance(view.ask, Call):
        return _call_alone(view, view.seat)
    if not isinstance(view.ask, Build):
        return _play(view, view.seat)
    # Parting with short suits leaves the hand able to ruff.
    hand, contract = Count(view.table[HAND[view.seat]]), view.table[CONTRACT]
    trumps = contract.trumps if contract else hand.longest
    return min(
        view.legal_moves(),
        key=lambda m: (suit(m.card) == trumps, hand.lengths[suit(m.card)], rank(m.card)),
    )


def _expected_tricks(view: View[BuildUp], seat: int) -> tuple[list[float], list[float]]:
    """By strain, what each player would take as declarer: ourselves, and then the other."""
    t = view.table
    ours = (t[HAND[seat]] + t[DUMMY[seat]] + t[ADDED[seat]]).replace(bytes((HIDDEN,)), b"")
    unseen = bytes(view.out_of_sight())
    known, rest, share = Count(ours), Count(unseen), (26 - len(ours)) / len(unseen)
    edge = known.high + share * rest.high - 20
    fits = [known.lengths[s] + share * rest.lengths[s] for s in SUITS]
    mine = [7.6 + 0.38 * edge + 0.8 * (fit - 8) for fit in fits]
    # A suit that he has bid is longer than his share of it.
    theirs = [7.6 - 0.38 * edge + 0.8 * (14 - fit - 8) for fit in fits]
    return [*mine, 6.1 + 0.48 * edge], [*theirs, 6.8 - 0.48 * edge]


def _call_alone(view: View[BuildUp], seat: int) -> str:
    t, (mine, theirs) = view.table, _expected_tricks(view, seat)
    standing = t[CONTRACT]
    if standing and "double" in view.legal_moves():
        margin = 2 if standing.level > 2 else 3
        if theirs[standing.strain] + margin <= BOOK + standing.level:
            return "double"
    strain = max(range(5), key=lambda s: mine[s] + 0.4 * (5 - GAME_LEVEL[s]))
    worth = int(mine[strain] + 0.3) - BOOK
    cheapest = standing.level + (strain <= standing.strain) if standing else 1
    if t[AUCTION] == view.game.auctions and worth >= GAME_LEVEL[strain]:
        game = 6 if worth > 6 else GAME_LEVEL[strain]
        if game >= cheapest:
            return _say(view, (game, strain))
    held = standing is not None and standing.declarer == seat
    return _say(view, None if held or cheapest > worth else (cheapest, strain))
