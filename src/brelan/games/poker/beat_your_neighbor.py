"""Beat Your Neighbor."""

from collections.abc import Sequence
from typing import Annotated, Literal

from brelan.kernel import EVERYONE, About, Script, Table, Zone, do
from brelan.kernel.words import sentence_case
from brelan.mechanics.betting import AnteOptions, Street, Vying
from brelan.mechanics.poker_hands import Value
from brelan.mechanics.pots import LIVE
from brelan.scene import Notes

TURNED = Zone("turned", "front", "row", seen=EVERYONE, group="cards")
PILE = Zone("pile", "front", "row", group="cards", layer=1)  # Not even its owner sees it.


class BeatYourNeighborOptions(AnteOptions, frozen=True, kw_only=True):
    cards: Annotated[Literal[5, 7], About("Cards to a pile. With seven, up to seven play.")] = 5
    small_bet: Annotated[int, About("The limit on a bet or a raise.", 1)] = 2


class BeatYourNeighbor(Vying[BeatYourNeighborOptions]):
    id = "beat-your-neighbor"
    name = "Beat Your Neighbor"
    other_names = ("Beat Your Neighbour", "No Peek", "Blind Poker")
    summary = "Nobody looks at a card. Turn yours up until they beat the best on show, then bet."
    seats = range(2, 11)
    usual_seats = 5
    option_type = BeatYourNeighborOptions

    def seats_allowed(self) -> Sequence[int]:
        return range(2, 8) if self.options.cards == 7 else self.seats

    def make_streets(self) -> Sequence[Street]:
        return (Street((PILE,) * self.options.cards),)

    def deal(self, t: Table) -> Script:
        return self.ante_up, self.deal_hands, do(self.challenge, t.dealer)

    def showing(self, t: Table, seat: int) -> Value:
        return self.value(t[TURNED[seat]])

    def leader(self, t: Table) -> int | None:
        shown = (seat for seat in t[LIVE] if t[TURNED[seat]])
        return max(shown, key=lambda seat: self.showing(t, seat), default=None)

    def challenge(self, t: Table, after: int) -> Script:
        """The next player turns cards until they beat the leader's, or run out."""
        leader = self.leader(t)
        seat = next(s for s in t.seats(t.left_of(after)) if s in t[LIVE] and s != leader)
        target, cards = () if leader is None else self.showing(t, leader), b""
        while t[PILE[seat]] and self.showing(t, seat) <= target:
            cards += t.draw(PILE[seat], TURNED[seat])
        turned = f"@{seat} turned {t.signs(cards) or 'nothing more'}"
        if self.showing(t, seat) > target:
            hand = self.name_of(self.showing(t, seat))
            t.say(f"{turned}, and led with {hand}.", call=sentence_case(hand))
            return do(self.bet, self.limits[0], seat), do(self.challenge, seat)
        t.say(f"{turned}, could not beat {self.name_of(target)}, and dropped out.", call="Beaten")
        self.fold(t, seat)
        return self.collect, do(self.challenge, seat)

    def zones_of(self, seat: int) -> Sequence[Zone]:
        return TURNED[seat], PILE[seat]

    def describe(self, t: Table, notes: Notes) -> None:
        if (leader := self.leader(t)) is not None:
            notes.fact("To beat", sentence_case(self.name_of(self.showing(t, leader))))
            notes.seat(leader, "Leader")
            if notes.ended:
                notes.mark(TURNED[leader], self.cards_that_count(t[TURNED[leader]]))
        super().describe(t, notes)
