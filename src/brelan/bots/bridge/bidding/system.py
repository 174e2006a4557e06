"""One set of rules, read three ways: to choose a call, to explain one, and to picture the hands."""

from collections.abc import Iterator
from functools import cached_property

from brelan.bots.bridge.bidding.auction import (
    DOUBLE,
    FORCES,
    PASS,
    Auction,
    Rule,
    Rules,
    Shown,
    bid,
)
from brelan.bots.bridge.bidding.contested import is_for_take_out, overcalls, reopenings
from brelan.bots.bridge.bidding.hands import (
    ANY,
    HIGH,
    ORDINARY,
    ROW,
    Hand,
    Hands,
    fewest_cards,
    frequency,
    most_cards,
)
from brelan.bots.bridge.bidding.off_system import stray
from brelan.bots.bridge.bidding.openings import openings
from brelan.bots.bridge.bidding.placing import contracts, leave_it, part_scores, penalty_doubles
from brelan.games.whist.parts.contract import NO_TRUMP
from brelan.kernel.cards import SUIT_NAMES

_SELDOM, _FREAK = 0.12, 0.002
_UNLIMITED = 22  # A range that goes past this is told by its foot alone.


def natural(a: Auction) -> Iterator[Rule]:
    """Every rule that applies, in order of preference."""
    if a.contract is None:
        yield from openings(a)
    elif not a.me.acts and not a.partner.acts:
        yield from overcalls(a)
    else:
        if replies := a.partner.last.then:
            yield from replies(a)
        yield from contracts(a)
        # A double has one meaning at a time, and partner's call may have given it one.
        yield from reopenings(a) if is_for_take_out(a) else penalty_doubles(a)
        yield from part_scores(a)
        says = "has nothing to add" if a.me.acts else "shows {points}, with nothing to say"
        yield Rule(PASS, ANY, says, judged=not a.forced)


class Turn:
    """A position in the auction, with the rules for it."""

    def __init__(self, auction: Auction, system: Rules = natural) -> None:
        self.auction, self._system = auction, system

    @cached_property
    def rules(self) -> list[tuple[Rule, Hands]]:
        """Each legal rule, with the hands that no earlier one is sure to claim."""
        rules, left, a = [], ANY, self.auction
        senses: dict[int, tuple[Rules | None, bool]] = {}
        for rule in self._system(a):
            if not left:
                break
            if rule.call < 0 or not a.allows(rule.call) or not rule.hands:
                continue
            # A call must not be a convention, or forcing, with some hands and not with others.
            sense = rule.then, rule.asks >= FORCES and not a.forced
            if rule.call != PASS and senses.setdefault(rule.call, sense) != sense:
                continue
            rules.append((rule, rule.hands & left))
            if rule.test is None:
                left &= ~rule.hands
        return rules

    def choose(self, hand: Hand) -> Rule:
        kind = hand.kind
        return next(rule for rule, hands in self.rules if hands >> kind & 1 and rule.passes(hand))

    def near_misses(self, hand: Hand, give: int) -> list[int]:
        """The calls of judgement that the hand could make with `give` points more or fewer."""
        shown = self.auction.me.hands
        calls = (
            rule.call
            for rule, hands in self.rules
            if rule.judged and hands & shown and hand.among(rule.hands, give) and rule.passes(hand)
        )
        return list(dict.fromkeys(calls))

    def read(self, call: int) -> Shown:
        """All that the seat will have shown, once it has made a call."""
        before = self.auction.me
        live = [(r, h) for r, hands in self.rules if r.call == call and (h := hands & before.hands)]
        if not live or _for_freaks(live, before.hands):
            rule = stray(self.auction, call)
            return Shown(_nearest(rule.hands, before.hands), (*before.said, rule))
        if len(live) > 1:
            # A call that is now and then a last resort is still taken to mean what it usually does.
            often = [frequency(hands) for _, hands in live]
            ranked = sorted(zip(often, live, strict=True), key=lambda each: -each[0])
            live = [each for share, each in ranked if share >= _SELDOM * ranked[0][0]]
        rule, hands = live[0]
        for other, more in live[1:]:
            hands |= more
            if other.test is not rule.test:
                rule = rule._replace(test=None)
        return Shown(hands, (*before.said, rule))

    def is_for_penalties(self) -> bool:
        """Whether partner would let a double stand."""
        return self.read(DOUBLE).last.then is leave_it

    def after(self, call: int) -> "Turn":
        return Turn(self.auction.after(call, self.read(call)), self._system)

    def says(self, call: int) -> str:
        """What a call tells the table, as the rest of a sentence that begins with its name."""
        shown = self.read(call)
        rule = shown.last
        cards = _cards(shown.hands, call % 5) if "{cards}" in rule.says else ""
        says = rule.says
        if call < PASS and rule.natural and call // 5 + 1 >= self.auction.game[call % 5]:
            says = says.partition("; forcing")[0]  # Partner may pass a bid that is game.
        return says.format(points=_points(shown, rule.by), cards=cards)


def _for_freaks(live: list[tuple[Rule, Hands]], before: Hands) -> bool:
    """Whether the bots so seldom make a plain bid that a person must mean something else by it."""
    rule = live[0][0]
    if rule.call >= bid(6, 0) or rule.then or not rule.natural or rule.call % 5 == NO_TRUMP:
        return False
    return sum(frequency(hands) for _, hands in live) < _FREAK * frequency(before)


def _nearest(hands: Hands, before: Hands) -> Hands:
    """Where a call contradicts the earlier ones, it is taken to have stretched the points."""
    stretched = hands
    for _ in range(12):
        if stretched & before:
            return stretched & before
        stretched |= stretched << ROW | stretched >> ROW
    return before


def _points(shown: Shown, count: int) -> str:
    least, most = shown.range(count)
    unit = "points" if count == HIGH else "points with shape"
    if most > max(_UNLIMITED, least + 4):
        return f"{least}+ {unit}" if least else "any strength"
    if not least:
        return f"up to {most} {unit}"
    return f"{least} {unit}" if least == most else f"{least}–{most} {unit}"


def _cards(hands: Hands, suit: int) -> str:
    least, most = fewest_cards(hands & ORDINARY or hands, suit), most_cards(hands, suit)
    if not least:
        return f"{SUIT_NAMES[suit]} in mind"
    return f"{least}{'' if least == most else '+'} {SUIT_NAMES[suit]}"
