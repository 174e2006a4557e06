"""Butcher Boy."""

from collections.abc import Sequence

from brelan.kernel import EVERYONE, POT, STOCK, Script, Table, Var, Zone, do
from brelan.kernel.cards import RANK_NAMES, RANK_PLURALS, rank
from brelan.mechanics.betting import WINNER, LimitOptions, Vying
from brelan.mechanics.pots import LIVE, PAID, take_out
from brelan.mechanics.showdown import Exhibit, note_hand
from brelan.scene import Notes

HELD = Zone("held", "front", "fan", seen=EVERYONE)
DEAD = Zone("dead", "board", "fan", seen=EVERYONE, label="Dead ranks")
DUE = Var("due", 0, seen=EVERYONE)  # The next new rank goes to the first live seat from here.


def due(t: Table) -> int:
    return next(seat for seat in t.seats(t[DUE]) if seat in t[LIVE])


class ButcherBoy(Vying[LimitOptions]):
    id = "butcher-boy"
    name = "Butcher Boy"
    summary = (
        "Cards come face up and go to whoever holds their rank. The first four of a kind wins."
    )
    confidence = "reconstructed"
    seats = range(2, 9)
    usual_seats = 5
    hand_size = 0  # Cards go to whoever holds their rank, so nobody is dealt a hand.

    def deal(self, t: Table) -> Script:
        t[DUE] = t.eldest
        return self.ante_up, do(self.next_card, betting=True)

    def next_card(self, t: Table, *, betting: bool) -> Script:
        again, drawn = do(self.next_card, betting=betting), rank(t[STOCK][-1])
        if drawn in map(rank, t[DEAD]):
            t.draw(STOCK, DEAD, says="{cards} was of a dead rank, and was set aside.")
            return (again,)
        seat = next((seat for seat in t[LIVE] if drawn in map(rank, t[HELD[seat]])), None)
        if seat is None:
            t.draw(STOCK, HELD[due(t)], says="{who} got {cards}, a new rank.")
            t[DUE] = t.left_of(due(t))
            return (again,)
        t.draw(STOCK, HELD[seat])
        held = [rank(card) for card in t[HELD[seat]]].count(drawn)
        if held == 4:
            return self.win(t, seat, drawn)
        t.say(f"@{seat} got a {'second' if held == 2 else 'third'} {RANK_NAMES[drawn]}.")
        return (do(self.bet, self.limits[held - 2], seat), again) if betting else (again,)

    def win(self, t: Table, seat: int, four: int) -> Script:
        """If the winner is all in, the deal goes on to decide the side pots."""
        hand = f"four {RANK_PLURALS[four]}"
        t.say(f"@{seat} made {hand}.", moment="Four of a kind")
        amount = take_out(t, t[PAID[seat]])
        first = "pot" if amount == t[POT] else "main pot"
        self.pay_winners(t, [seat], amount, first if t[WINNER] is None else "side pot", hand)
        if not t[POT]:
            self.close(t)
            return None
        for done in [live for live in t[LIVE] if not t[PAID[live]]]:
            self.fold(t, done)
        t.say(f"The deal went on, without betting, for the {t[POT]} in side pots.")
        return (do(self.next_card, betting=False),)

    def fold(self, t: Table, seat: int) -> None:
        t.move_all(HELD[seat], DEAD)
        super().fold(t, seat)

    def zones_of(self, seat: int) -> Sequence[Zone]:
        return (HELD[seat],)

    def reading(self, t: Table, seat: int) -> str:
        """Only the longest set matters: there are no full houses here."""
        ranks = [rank(card) for card in t[HELD[seat]]]
        most = max(map(ranks.count, ranks))
        return ("no pair", "a pair", "three of a kind", "four of a kind")[most - 1]

    def describe(self, t: Table, notes: Notes) -> None:
        if t[POT] and t[LIVE]:
            notes.fact("Next new rank", f"@{due(t)}")
        for seat in t[LIVE] if notes.ended else ():
            ranks = [rank(card) for card in t[HELD[seat]]]
            if four := bytes(card for card in t[HELD[seat]] if ranks.count(rank(card)) == 4):
                hand = Exhibit((HELD[seat],), four, f"four {RANK_PLURALS[rank(four[0])]}")
                note_hand(t, notes, hand, won=True)
        super().describe(t, notes)
