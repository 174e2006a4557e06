"""A natural bidding system: five-card majors, a 15-17 no trump, and no conventions.

Each player adds his own points to the least that his partner has shown, and bids as high as the sum
affords. So every limit bid can be read back as a range, and partner goes on with more than he has
shown. A new suit from responder asks for another bid; every double is for penalties.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import TypeAlias

from brelan.bots.judgement.whist._count import Count
from brelan.games.whist._contract import BIDS, NO_TRUMP, SHOWN
from brelan.kernel.cards import CLUBS, DIAMONDS, HEARTS, SPADES, SUITS

Bid: TypeAlias = tuple[int, int]  # A level and a strain.

GAME_LEVEL = (5, 5, 4, 4, 3)  # By strain.
_MINOR, _MAJOR = {2: 18, 3: 23, 5: 28, 6: 33, 7: 37}, {2: 18, 3: 23, 4: 25, 6: 33, 7: 37}
# By strain: the points that two hands need for each level worth bidding.
_NEEDS = (_MINOR, _MINOR, _MAJOR, _MAJOR, {1: 18, 2: 23, 3: 25, 6: 33, 7: 37})
_OVERCALL = {1: 9, 2: 12, 3: 15, 4: 18}
_PART_SCORE, _GAME, _FIT = 18, 25, 8


@dataclass
class Shown:
    """What a player's calls have told his partner."""

    least: int = 0
    most: int = 37
    lengths: list[int] = field(default_factory=lambda: [0] * 4)
    strains: list[int] = field(default_factory=list)
    forcing: bool = False
    opened: bool = False

    def holds(self, strain: int, length: int) -> None:
        self.lengths[strain] = max(self.lengths[strain], length)

    def points(self, least: int, most: int = 37) -> None:
        self.least = max(self.least, least)
        self.most = max(self.least, min(self.most, most))


class Auction:
    """The calls so far, and what they have shown."""

    def __init__(self, calls: Sequence[tuple[int, str]]) -> None:
        self.shown = [Shown() for _ in range(4)]
        self.level, self.strain = 0, NO_TRUMP
        self.holder: int | None = None  # The side whose bid stands.
        for seat, call in calls:
            me, partner = self.shown[seat], self.shown[seat ^ 2]
            if call in SHOWN:
                level, strain = BIDS[SHOWN.index(call)]
                self._read(seat, level, strain)
                me.strains.append(strain)
                self.level, self.strain, self.holder = level, strain, seat % 2
            elif self.holder is None:
                me.points(0, 12)
            elif call == "Pass" and partner.opened and not me.strains:
                me.points(0, 9)
            partner.forcing = False

    def cheapest(self, strain: int) -> int:
        """The lowest level at which a strain can be bid."""
        return self.level + (strain <= self.strain)

    def _read(self, seat: int, level: int, strain: int) -> None:
        me, partner = self.shown[seat], self.shown[seat ^ 2]
        if not me.strains and not partner.strains:
            self._read_first(me, level, strain)
        elif strain == NO_TRUMP:
            self._read_limit(seat, level, strain)
        elif partner.strains == [NO_TRUMP] and not me.strains:
            me.holds(strain, 5 if level < GAME_LEVEL[strain] else 6)
            me.forcing = level == 3 and self.holder == seat % 2
            if level > 2:
                me.points((_GAME if me.forcing or level > 3 else _PART_SCORE) - partner.least)
        elif strain in partner.strains or level >= GAME_LEVEL[strain]:
            me.holds(strain, min(6, _FIT - partner.lengths[strain]))
            self._read_limit(seat, level, strain)
        elif strain in me.strains:
            me.holds(strain, 5 if strain < HEARTS else 6)
            self._read_limit(seat, level, strain)
        elif me.strains or not partner.opened:
            me.holds(strain, 4 if me.strains else 5)
            me.points(6)
        else:
            me.holds(strain, 5 if level > 1 and strain >= HEARTS else 4)
            me.points(6 if level == 1 else 11)
            me.forcing = True

    def _read_first(self, me: Shown, level: int, strain: int) -> None:
        me.opened = self.holder is None
        if strain == NO_TRUMP:
            me.points(*{1: (15, 17), 2: (20, 22)}.get(level, (23, 37)))
            me.lengths = [2] * 4
        elif me.opened:
            me.points(*{1: (12, 21), 2: (22, 37)}.get(level, (6, 10)))
            me.holds(strain, 7 if level > 2 else 5 if strain >= HEARTS or level == 2 else 3)
            me.forcing = level == 2
        else:
            me.points(_OVERCALL.get(level, 18))
            me.holds(strain, 5)

    def _read_limit(self, seat: int, level: int, strain: int) -> None:
        me, partner, needs = self.shown[seat], self.shown[seat ^ 2], _NEEDS[strain]
        pushed = partner.forcing or (self.holder != seat % 2 and strain != NO_TRUMP)
        if pushed and level == self.cheapest(strain) and level < GAME_LEVEL[strain]:
            me.points(_PART_SCORE - partner.least)
            return
        least = max((need for at, need in needs.items() if at <= level), default=0)
        beyond = min((need for at, need in needs.items() if at > level), default=99)
        me.points(least - partner.least, beyond - 1 - partner.least)


class Bidder:
    """One player's turn to call."""

    def __init__(self, hand: Count, auction: Auction, seat: int) -> None:
        self.hand, self.auction = hand, auction
        self.me, self.partner = auction.shown[seat], auction.shown[seat ^ 2]
        self.ours = auction.holder == seat % 2
        self.forced = self.partner.forcing and self.ours
        foes = auction.shown[seat ^ 1], auction.shown[seat ^ 3]
        self.their_suits = {strain for foe in foes for strain in foe.strains} - {NO_TRUMP}
        self.guarded = all(map(hand.stops, self.their_suits))

    def bid(self) -> Bid | None:
        """The bid to make, if any."""
        auction = self.auction
        if auction.holder is None:
            return self._open()
        if not self.me.strains and not self.partner.strains:
            return self._overcall()
        for level, strain in self._wishes():
            if self.ours and strain == auction.strain and level <= auction.level:
                return None
            in_game = self.ours and auction.level >= GAME_LEVEL[auction.strain]
            better_game = auction.strain == NO_TRUMP and level == 4 and strain >= HEARTS
            if level >= auction.cheapest(strain) and (not in_game or level >= 6 or better_game):
                return level, strain
        return None

    def would_double(self) -> bool:
        """Whether the opponents' bid looks like failing by two tricks."""
        level, strain = self.auction.level, self.auction.strain
        high = self.hand.high + max(0, self.partner.least - 2)
        if strain == NO_TRUMP:
            return high / 3 >= 9 - level
        trumps = self.hand.lengths[strain]
        return (level > 3 or trumps > 3) and high / 4.2 + max(0, trumps - 3) >= 9 - level

    def _open(self) -> Bid | None:
        hand, longest = self.hand, self.hand.longest
        if hand.balanced and (15 <= hand.high <= 17 or hand.high >= 20):
            return 1 if hand.high <= 17 else 2 if hand.high <= 22 else 3, NO_TRUMP
        if hand.high >= 22:
            return (2, longest) if hand.lengths[longest] >= 5 else (2, NO_TRUMP)
        if hand.high >= 12 or (hand.high >= 10 and hand.points >= 13):
            if hand.lengths[longest] >= 5:
                return 1, longest
            diamonds = hand.lengths[DIAMONDS] >= 4 or hand.lengths[CLUBS] < 3
            return 1, DIAMONDS if diamonds else CLUBS
        return (3, longest) if hand.lengths[longest] >= 7 and hand.high >= 6 else None

    def _overcall(self) -> Bid | None:
        hand, cheapest = self.hand, self.auction.cheapest
        if hand.balanced and self.guarded and 15 <= hand.high <= 19 and cheapest(NO_TRUMP) == 1:
            return 1, NO_TRUMP
        for suit in self._unbid(5):
            level = cheapest(suit)
            if hand.points >= _OVERCALL.get(level, 99) and (level < 3 or hand.lengths[suit] > 5):
                return level, suit
        return None

    def _unbid(self, length: int) -> list[int]:
        """The suits so long that nobody has bid: the longest first, and four-card suits upward."""
        lengths, bid = self.hand.lengths, {*self.their_suits, *self.me.strains}
        suits = [s for s in SUITS if lengths[s] >= length and s not in bid]
        suits = [s for s in suits if s not in self.partner.strains]
        return sorted(suits, key=lambda s: (-lengths[s], -s if lengths[s] > 4 else s))

    def _wishes(self) -> Iterator[Bid]:
        """The bids that the hand is worth, best first. One already reached ends the search."""
        hand, partner, cheapest = self.hand, self.partner, self.auction.cheapest
        fits = [s for s in (SPADES, HEARTS, DIAMONDS, CLUBS) if self._together(s) >= _FIT]
        known = [s for s in fits if partner.lengths[s] or s in self.me.strains]
        majors = [s for s in known if s >= HEARTS]
        for suit in majors:
            yield self._level(suit, hand.with_fit(suit)), suit
        if majors:
            return
        yield from self._new_suits()
        for suit in self.me.strains:
            if suit != NO_TRUMP and hand.lengths[suit] >= 6 > self.me.lengths[suit] + (
                suit < HEARTS
            ):
                enough = suit >= HEARTS or hand.points + partner.least < _GAME
                yield (self._level(suit, hand.points) if enough else 0), suit
        total = hand.high + (hand.points > hand.high) + partner.least
        misfit = partner.most <= 10 and max(partner.lengths) >= 7
        if self.guarded and not misfit and (total >= _GAME or not known or not self.me.strains):
            yield self._level(NO_TRUMP, total - partner.least), NO_TRUMP
        for suit in known:
            yield self._level(suit, hand.with_fit(suit)), suit
        if not self.ours:
            return
        # With nothing more to say, choose between the suits that the side has bid.
        suits = [s for s in (*partner.strains[::-1], *self.me.strains) if s != NO_TRUMP]
        best = max(suits, key=self._together, default=NO_TRUMP)
        standing = self.auction.strain
        if self.forced:
            strain = NO_TRUMP if self.guarded else best
            yield cheapest(strain), strain
        elif standing != NO_TRUMP and self._together(best) > self._together(standing):
            yield min(cheapest(best), 2), best

    def _new_suits(self) -> Iterator[Bid]:
        hand, me, partner, cheapest = self.hand, self.me, self.partner, self.auction.cheapest
        total = hand.points + partner.least
        if partner.strains == [NO_TRUMP] and not me.strains:
            for suit in self._unbid(5):
                if total >= _GAME and suit >= HEARTS:
                    yield 3, suit
                elif total < _GAME - 2 and suit != CLUBS:
                    yield 2, suit
        elif not me.strains and partner.opened:
            for suit in self._unbid(4) if partner.most > 10 else ():
                if hand.points >= 6 and cheapest(suit) == 1:
                    yield 1, suit
            for suit in self._unbid(4) if partner.most > 10 else ():
                if hand.points >= 11 and (suit < HEARTS or hand.lengths[suit] >= 5):
                    yield min(cheapest(suit), 2), suit
        elif not me.strains:
            for suit in self._unbid(5) if hand.points >= 10 else ():
                yield min(cheapest(suit), 2), suit
        elif len(me.strains) == 1 and me.opened and me.strains != [NO_TRUMP] and total < _GAME - 2:
            for suit in self._unbid(4):
                if cheapest(suit) == 1 or (suit < me.strains[0] and not hand.balanced):
                    yield min(cheapest(suit), 2), suit

    def _together(self, suit: int) -> int:
        return self.hand.lengths[suit] + self.partner.lengths[suit]

    def _level(self, strain: int, points: int) -> int:
        """How high the two hands can go in a strain; 0 if nowhere."""
        total, cheapest = points + self.partner.least, self.auction.cheapest(strain)
        level = max((at for at, need in _NEEDS[strain].items() if total >= need), default=0)
        if level >= GAME_LEVEL[strain]:
            return level
        if level and points + self.partner.most < _GAME:  # No game to invite.
            level = min(level, self.auction.level if self._stands(strain) else cheapest)
        if self.forced:
            return max(level, cheapest)
        if level and not self.ours and strain != NO_TRUMP:
            # A side is fairly safe in bidding for as many tricks as it holds trumps.
            return max(level, min(cheapest, self._together(strain) - 6, 3))
        return level

    def _stands(self, strain: int) -> bool:
        return self.ours and self.auction.strain == strain
