"""Bidding slams: Blackwood in a suit, and by the point count at no trump."""

from collections.abc import Iterator

from brelan.bots.bridge.bidding.auction import FORCES, PASS, Auction, Rule, bid
from brelan.bots.bridge.bidding.hands import (
    ANY,
    HIGH,
    Hands,
    Test,
    aces,
    kings,
    length,
    longest,
    points,
)
from brelan.games.whist.parts.contract import NO_TRUMP
from brelan.kernel.cards import HEARTS, SUITS

_SMALL, _GRAND = 33, 37
_IN_HONOURS = 27  # Both partners count shape, and may be counting on the same ruffs.
FOUR_NO_TRUMP, FIVE_NO_TRUMP = bid(4, NO_TRUMP), bid(5, NO_TRUMP)
_NUMBERS = ("no {0}, or all four", "one {0}", "two {0}s", "three {0}s")


def is_blackwood(a: Auction) -> bool:
    """Four no trump asks for aces, unless it raises partner's no trump."""
    return a.partner.strains[-1:] != [NO_TRUMP]


def blackwood(hands: Hands, test: Test | None = None) -> Rule:
    says = "asks for aces (Blackwood), with a slam in view"
    return Rule(FOUR_NO_TRUMP, hands, says, test, asks=FORCES, then=_aces, natural=False)


def king_ask(hands: Hands, test: Test | None = None) -> Rule:
    says = "asks for kings, and promises that the side has all four aces"
    return Rule(FIVE_NO_TRUMP, hands, says, test, asks=FORCES, then=_kings, natural=False)


def quantitative(hands: Hands, test: Test | None = None) -> Rule:
    says = "invites 6NT, with {points}; it does not ask for aces"
    return Rule(FOUR_NO_TRUMP, hands, says, test, then=_accept_slam, judged=True)


def _is_open(a: Auction) -> bool:
    asked = any(not r.natural and r.call >= FOUR_NO_TRUMP for r in a.me.said + a.partner.said)
    return not a.cheap and not asked and a.partner.acts > 0 and not (a.ours and a.level >= 6)


def suit_slams(a: Auction, suit: int, fit: Hands) -> Iterator[Rule]:
    if not fit or not _is_open(a):
        return
    his = a.partner.range(suit)[0]
    fit &= points(_IN_HONOURS - max(his - 4, a.partner.range(HIGH)[0]))
    if is_blackwood(a) and a.allows(FOUR_NO_TRUMP):
        # In a minor the answer may carry the side past five, so the asker needs aces of his own.
        safe = None if suit >= HEARTS else aces(*range(2 - suit, 5))
        yield blackwood(fit & points(_SMALL - his, None, suit), safe)._replace(judged=True)
    else:
        for level, total in ((7, _GRAND + 1), (6, _SMALL)):
            hands, says = (
                fit & points(total - his, None, suit),
                "bids a slam, with {cards} and {points}",
            )
            yield Rule(bid(level, suit), hands, says, by=suit, judged=True)


def no_trump_slams(a: Auction, hands: Hands, guard: Test | None) -> Iterator[Rule]:
    if not _is_open(a):
        return
    least, most = a.partner.range(HIGH)
    for level, total in ((7, _GRAND), (6, _SMALL)):
        says = "bids a slam, with {points}"
        yield Rule(bid(level, NO_TRUMP), hands & points(total - least), says, guard, judged=True)
    if not is_blackwood(a):
        yield quantitative(hands & points(_SMALL - min(most, least + 2)), guard)


def _accept_slam(a: Auction) -> Iterator[Rule]:
    least, most = a.me.range(HIGH)
    good = points(least + max(1, min(2, (most - least + 1) // 2)))
    yield Rule(bid(6, NO_TRUMP), good, "accepts the invitation, with {points}", judged=True)
    yield Rule(PASS, ANY, "declines the invitation", judged=True)


def _aces(a: Auction) -> Iterator[Rule]:
    for number in SUITS if a.allows(bid(5, 0)) else ():
        test, says = aces(number, number + 4), f"shows {_NUMBERS[number].format('ace')}"
        yield Rule(bid(5, number), ANY, says, test, asks=FORCES, then=_after_aces, natural=False)


def _kings(a: Auction) -> Iterator[Rule]:
    for number in SUITS if a.allows(bid(6, 0)) else ():
        test, says = kings(number, number + 4), f"shows {_NUMBERS[number].format('king')}"
        yield Rule(bid(6, number), ANY, says, test, asks=FORCES, then=_after_kings, natural=False)


def _trumps(a: Auction) -> Iterator[tuple[int, Hands]]:
    """Each suit, with the hands that had it in mind when they asked."""
    his, left = a.partner.lengths, ANY
    suits = [s for s in SUITS[::-1] if s not in a.their_suits or his[s] > 3] or SUITS
    for suit in suits:
        if suit >= HEARTS:
            hands = left & length(suit, max(0, 8 - max(1, his[suit])))
            hands &= longest(suit, [s for s in suits if s >= HEARTS], his)
            left &= ~hands
            yield suit, hands
    for suit in suits:
        hands = left & longest(suit, suits, his)
        left &= ~hands
        yield suit, hands


def _stop(a: Auction, suit: int, hands: Hands, says: str, test: Test | None = None) -> Rule:
    call = PASS if a.strain == suit or a.theirs else a.lowest(suit)
    return Rule(call, hands, says, test, then=_final, judged=True)


def _after_aces(a: Auction) -> Iterator[Rule]:
    his = a.partner.last.call % 5
    # Nobody asks without an ace when partner may have none, so a hand with none assumes four.
    all_four = aces(4 - his, *([0] if not his else []))
    three = aces(*range(3 - his, 5), *([0] if not his else []))
    for suit, hands in _trumps(a):
        grand = points(_GRAND - 1 - a.partner.range(suit)[0], None, suit)
        yield king_ask(hands & grand, all_four)
        says = "bids the slam, with at most one ace missing"
        yield Rule(bid(6, suit), hands, says, three, then=_final, judged=True)
        yield _stop(a, suit, hands, "signs off")


def _after_kings(a: Auction) -> Iterator[Rule]:
    all_four = kings(4 - a.partner.last.call % 5)
    for suit, hands in _trumps(a):
        says = "bids the grand slam, with every ace and king"
        yield Rule(bid(7, suit), hands, says, all_four, then=_final, judged=True)
        if a.cheapest(suit) == 7 and a.strain != suit:
            yield Rule(bid(6, NO_TRUMP), hands, "signs off", then=_final, judged=True)
        else:
            yield _stop(a, suit, hands, "signs off")


def _final(a: Auction) -> Iterator[Rule]:
    if a.ours:
        yield Rule(PASS, ANY, "respects partner's decision")
