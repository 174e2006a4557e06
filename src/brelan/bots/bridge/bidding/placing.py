"""The general rules, once a side has begun: add partner's points to one's own, and bid the sum."""

from collections.abc import Iterator

from brelan.bots.bridge.bidding.auction import (
    DOUBLE,
    FORCES_GAME,
    INVITES,
    PASS,
    Auction,
    Rule,
    bid,
)
from brelan.bots.bridge.bidding.hands import (
    ANY,
    BALANCED,
    HIGH,
    NO_SINGLETON,
    NO_VOID,
    Hands,
    Test,
    aces,
    honours,
    length,
    longer,
    longest,
    points,
    stops,
)
from brelan.bots.bridge.bidding.slams import no_trump_slams, suit_slams
from brelan.games.whist.parts.contract import BOOK, NO_TRUMP
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS

_IN_A_SUIT = (0, 17, 20, 23, 26, 29, 33, 37, 99)
_AT_NO_TRUMP = (0, 20, 23, 25, 28, 31, 33, 37, 99)
_FIT = 8
_MAJORS, _MINORS = (SPADES, HEARTS), (DIAMONDS, CLUBS)


def needed(level: int, strain: int) -> int:
    """The points that two hands need for a contract, counted with its strain as trumps."""
    return (_AT_NO_TRUMP if strain == NO_TRUMP else _IN_A_SUIT)[level]


def leave_it(a: Auction) -> Iterator[Rule]:
    """After a call that was meant as the last word."""
    if a.passes == 1:
        yield Rule(PASS, ANY, "respects partner's decision")


def fit_in(a: Auction, suit: int, trumps: int = _FIT) -> Hands:
    """The hands that know of so many trumps between the partners."""
    his = a.partner.lengths[suit]
    if suit in a.their_suits and his < 4 and suit not in a.me.strains:
        return 0
    return length(suit, max(0, trumps - max(his, a.partner.acts > 0)))


def _guard(a: Auction) -> Test | None:
    return None if NO_TRUMP in a.partner.strains + a.me.strains else stops(a.their_suits)


def _playable(a: Auction) -> Hands:
    """The hands that could bear no trump: any void is in a suit of partner's."""
    hands = ANY
    for suit in SUITS:
        if suit not in a.partner.strains:
            hands &= length(suit, 1)
    return hands


def _values(a: Auction, level: int, strain: int) -> Hands:
    """The hands that are worth a contract, opposite what partner has shown."""
    if a.bound_for_game and level <= min(4, a.game[strain]):
        return ANY
    his = a.partner.likely(strain)
    if a.partner.last.asks == INVITES:
        least, most = a.partner.range(strain)
        his = max(his, least + min(2, (most - least + 1) // 2))
    return points(needed(level, strain) - his, None, strain)


def _hopes(a: Auction, level: int, strain: int) -> Hands:
    """The hands that are worth it if partner has something in reserve."""
    least, most = a.partner.range(strain)
    his = min(most, max(a.partner.likely(strain) + 2, least + min(3, most - least - 1)))
    return points(needed(level, strain) - his, None, strain)


def contracts(a: Auction) -> Iterator[Rule]:
    """Slams, games and tries for them, with a major first."""
    majors = sorted(_MAJORS, key=lambda suit: (suit != a.strain, -a.partner.lengths[suit]))
    rest = ANY & ~fit_in(a, SPADES) & ~fit_in(a, HEARTS)
    for suit in majors:
        fit = fit_in(a, suit)
        yield from suit_slams(a, suit, fit)
        if a.in_game and a.strain == suit:
            yield Rule(PASS, fit, "is content with the contract", judged=True)
        yield from _game(a, suit, fit)
        yield from _invitation(a, suit, fit)
    if a.ours and not a.in_game:
        yield from _explore(a, rest)
    for suit in _MINORS:
        yield from suit_slams(a, suit, rest & fit_in(a, suit) & ~BALANCED)
    yield from no_trump_slams(a, _playable(a), _guard(a))
    if a.in_game and not (a.cheap and a.strain < HEARTS):
        return
    own = [s for s in majors if a.me.lengths[s] < 6 and s not in a.their_suits]
    for suit in own:
        if a.partner.acts and a.partner.may_hold(suit) > 1:
            yield from _game(a, suit, rest & length(suit, 6), honours(suit, 3))
    yield from _game(a, NO_TRUMP, _playable(a) if a.partner.acts else NO_SINGLETON, _guard(a))
    if a.in_game:
        return
    if (
        len(a.their_suits) == 1
        and a.partner.acts
        and not a.bound_for_game
        and a.game[NO_TRUMP] == 3
    ):
        cue = a.lowest(a.their_suits[0])
        if cue < bid(3, NO_TRUMP):
            says = "forces to game with {points}, and asks for a stopper in their suit"
            hands = rest & _values(a, 3, NO_TRUMP)
            yield Rule(cue, hands, says, asks=FORCES_GAME, natural=False)
    for suit in _MINORS:
        yield from _game(a, suit, fit_in(a, suit))
    for suit in own:
        yield from _game(a, suit, rest & length(suit, 6))
        yield from _invitation(a, suit, rest & length(suit, 6))
    no_long_minor = length(CLUBS, 0, 5) & length(DIAMONDS, 0, 5)
    yield from _invitation(a, NO_TRUMP, rest & _playable(a) & no_long_minor)
    for suit in _MINORS:
        yield from _invitation(a, suit, rest & (fit_in(a, suit) | length(suit, 6)))


def _game(a: Auction, strain: int, hands: Hands, test: Test | None = None) -> Iterator[Rule]:
    level = max(a.game[strain], a.cheapest(strain))
    if not hands or level > (3 if strain == NO_TRUMP else 5):
        return
    if a.ours and ((a.strain == strain and a.in_game) or (a.in_game and level > 4)):
        return
    if a.theirs and level > max(4, a.game[strain]):
        hands &= fit_in(a, strain, _FIT + 1)  # The five level belongs to the opponents.
    hands &= _values(a, level, strain)
    aim = "accepts the invitation" if a.partner.last.asks == INVITES else "bids game"
    if a.cheap or level > a.game[strain]:
        aim = "expects to make it"
    if strain == NO_TRUMP:
        says = f"{aim}, with {{points}}" + " and their suit stopped" * (test is not None)
    else:
        says = f"{aim}, with {{cards}} and {{points}}"
    yield Rule(bid(level, strain), hands, says, test, by=strain, judged=True)


def _invitation(a: Auction, strain: int, hands: Hands) -> Iterator[Rule]:
    game = a.game[strain]
    level, aim = (3, 4) if game == 5 else (game - 1, game)  # A minor's hope is three no trump.
    # A bid that the opponents have pushed us to is only competing.
    room = level - a.cheapest(strain) - (a.theirs and strain != NO_TRUMP)
    if room < 0 or a.in_game or a.bound_for_game or a.has_asked(INVITES) or not a.partner.acts:
        return
    hands &= _hopes(a, aim, strain)
    if strain == NO_TRUMP:
        says, test = "invites game, with {points}", _guard(a)
    else:
        says, test = "invites game, with {cards} and {points}", None
        hands &= _hopes(a, 2, NO_TRUMP) if strain < HEARTS else ANY
    yield Rule(bid(level, strain), hands, says, test, strain, INVITES, judged=True)


def _explore(a: Auction, rest: Hands) -> Iterator[Rule]:
    """With the values for game but no fit yet, look for one below game at no trump."""
    described = a.me.strains[:1] == [NO_TRUMP] or a.partner.last.asks == INVITES
    # A player's first new suit has a meaning of its own.
    if not _may_force(a) or ((described or not a.me.acts) and not a.bound_for_game):
        return
    level = a.game[NO_TRUMP]
    hands, top = rest & _values(a, level, NO_TRUMP), bid(level, NO_TRUMP)
    says = "shows {cards}, and looks for the best game; forcing"
    five = 0
    for suit in _MAJORS:
        call, his = a.lowest(suit), a.partner.lengths[suit]
        if suit in a.their_suits or call > top:
            continue
        if suit in a.unbid and a.partner.may_hold(suit) >= 3:
            # Stayman has already promised four of the major that partner did not bid.
            asked = not a.me.last.natural
            cards = _FIT - min(4 - asked, a.partner.may_hold(suit))
            yield Rule(call, hands & length(suit, cards), says, asks=FORCES_GAME)
        elif a.bound_for_game and suit in a.me.strains and a.me.lengths[suit] < 6:
            yield Rule(call, hands & length(suit, 6), says)
        elif a.bound_for_game and his == 4 < a.partner.may_hold(suit) and suit not in a.me.strains:
            yield Rule(call, hands & length(suit, 3), "shows {cards}, in case partner has five")
        if suit in a.me.strains and a.me.lengths[suit] < 5 and a.partner.may_hold(suit) >= 3:
            five |= length(suit, 5)
    for suit in a.unbid[::-1]:
        if suit < HEARTS and a.lowest(suit) < top and not a.bound_for_game:
            wants = (five & length(suit, 3)) | (length(suit, 4) & ~NO_SINGLETON)
            yield Rule(a.lowest(suit), hands & wants, says, asks=FORCES_GAME, counted_on=4)


def _may_force(a: Auction) -> bool:
    """Whether a new suit would be strong, since the hand has not been limited."""
    if a.cheap or not a.partner.acts or a.theirs:
        return False
    most = a.me.range(HIGH)[1] + a.partner.likely(HIGH)
    return a.bound_for_game or most >= needed(a.game[NO_TRUMP], NO_TRUMP)


def penalty_doubles(a: Auction) -> Iterator[Rule]:
    if not a.allows(DOUBLE):
        return
    his, says = a.partner.range(HIGH)[0], "is for penalties"

    def double(hands: Hands, test: Test | None = None) -> Rule:
        return Rule(DOUBLE, hands, says, test, then=leave_it, judged=True)

    if a.level == 7:
        yield double(ANY, aces(1, 2, 3, 4) if a.strain == NO_TRUMP else aces(2, 3, 4))
    if a.strain == NO_TRUMP:
        yield double(points(max(22 - his - 4 * max(0, a.level - 3), 7)))
    elif a.strain in a.their_suits and a.level > 1:
        # Each level higher is a trick fewer for the defence to find.
        stack = length(a.strain, 4) & points(max(27 - 3 * a.level - his, 10))
        yield double(stack, honours(a.strain, 2))
        if a.level > 2:
            trumps = length(a.strain, 3 if a.level == 3 else 1)
            yield double(trumps & points(max(26 - a.level - his, 8)))


def part_scores(a: Auction) -> Iterator[Rule]:
    """With no game in view: contest the bid, or settle in the best place."""
    for rule in _contest(a) if a.theirs else _settle(a):
        level, strain = rule.call // 5 + 1, rule.call % 5
        if not a.in_game or rule.call == PASS or a.game[strain] <= level <= 2:
            yield rule


def _contest(a: Auction) -> Iterator[Rule]:
    shy = a.vulnerable - a.cheap
    says = "competes, with {cards} and {points}"
    for suit in SUITS[::-1]:
        level, his = a.cheapest(suit), a.partner.likely(suit)
        if level > 4 or (level == 4 and suit < HEARTS and a.strain < HEARTS):
            continue
        # A side is fairly safe in bidding for as many tricks as it holds trumps.
        law = fit_in(a, suit, max(_FIT, BOOK + level))
        law &= points(13 + 2 * level + shy - his, None, suit) & points(4)
        values = points(needed(level, suit) + shy - his, None, suit)
        hands = law | (fit_in(a, suit) & values & points(4))
        if suit in a.me.strains and a.me.lengths[suit] < 6 and level <= 3:
            hands |= length(suit, 6) & points(7 + 4 * level + shy, None, suit)
        if suit in a.me.strains + a.partner.strains or a.partner.lengths[suit] > 2:
            yield Rule(a.lowest(suit), hands, says, by=suit, judged=True)
    for suit in a.unbid:
        if (level := a.cheapest(suit)) <= 3:
            least = needed(level, suit) + shy - max(4, a.partner.likely(HIGH))
            hands = length(suit, 5) & longest(suit, a.unbid) & points(max(8, least), None, suit)
            yield Rule(a.lowest(suit), hands, says, by=suit, judged=True)
    if a.cheapest(NO_TRUMP) == 1:
        hands = NO_SINGLETON & points(needed(1, NO_TRUMP) - a.partner.likely(HIGH))
        says = "shows {points} and their suit stopped"
        yield Rule(bid(1, NO_TRUMP), hands, says, stops(a.their_suits), judged=True)


def _settle(a: Auction) -> Iterator[Rule]:
    his, forced = a.partner.lengths, a.forced
    highest = 5 if forced else 3
    content = "is content with the contract"

    def fits(suits: tuple[int, ...], hands: Hands) -> Iterator[Rule]:
        for suit in sorted(suits, key=lambda suit: suit != a.strain):
            fit, level = hands & fit_in(a, suit), a.cheapest(suit)
            if suit in a.unbid and not forced:
                fit &= points(6)
            if suit == a.strain and not forced:
                if level == 2 and not a.in_game:
                    least = needed(2, suit) - a.partner.likely(suit) - 2
                    values = points(max(6, min(least, 7)) if not a.me.acts else least, None, suit)
                    yield Rule(
                        bid(2, suit),
                        fit & values & points(4),
                        "raises, with {cards} and {points}",
                        by=suit,
                    )
                yield Rule(PASS, fit, content, judged=True)
            elif level <= highest:
                says = "shows {cards}, and no more than is promised: {points}"
                yield Rule(a.lowest(suit), fit, says, by=suit, judged=True)

    yield from fits(_MAJORS, ANY)
    if a.strain < HEARTS and not forced:
        yield from fits((a.strain,), ANY)
    may_move = forced or a.partner.last.call < PASS
    for suit in SUITS[::-1] if may_move else ():
        fresh = suit in a.unbid and not _may_force(a)
        again = suit in a.me.strains and a.me.lengths[suit] < 6
        if (fresh or again) and a.cheapest(suit) <= (3 if forced or a.strain == NO_TRUMP else 2):
            hands = length(suit, 6) & points(6 * fresh)
            yield Rule(a.lowest(suit), hands, "shows {cards} and {points}", judged=True)
    level = a.cheapest(NO_TRUMP)
    if level == 1 and not forced:
        hands = NO_VOID & points(max(7, 18 - a.partner.likely(HIGH)))
        yield Rule(bid(1, NO_TRUMP), hands, "shows {points} and no fit", _guard(a), judged=True)
    if forced and level <= 3:
        says = "shows {points}, and no fit or long suit"
        yield Rule(
            a.lowest(NO_TRUMP), NO_SINGLETON if level > 1 else points(0, 14), says, _guard(a)
        )
    if may_move:
        yield from fits(_MINORS, ANY if a.strain != NO_TRUMP or forced else ~NO_SINGLETON)
    named = [s for s in dict.fromkeys(a.partner.strains + a.me.strains) if s != NO_TRUMP]
    if forced:
        suits = named or a.unbid or SUITS
        for suit in suits:
            says = "is the best that can be found, since partner's bid is forcing"
            yield Rule(a.lowest(suit), longest(suit, suits, his), says)
    elif may_move and a.strain != NO_TRUMP and (first := named[0]) != a.strain:
        level = a.cheapest(first)
        if first in a.partner.strains and a.partner.strains.count(a.strain) == 1 and level <= 3:
            better = longer(first, a.strain, his[a.strain] - his[first] + (level > a.level))
            yield Rule(a.lowest(first), better, "prefers partner's first suit, with {points}")
