"""A deal from one pack, played out on bits by rules of thumb. No player looks at another hand."""

import random
from typing import Any, ClassVar

from brelan.bots.rummy.expert.reading import Reading
from brelan.bots.rummy.rollout.bits import (
    BIT,
    PACK,
    bits_of,
    dearest,
    each,
    kin,
    loose,
    wanted,
    weakest,
)
from brelan.games.rummy.parts.shelves import PILE
from brelan.kernel import HAND, STOCK, Move, Table, View
from brelan.kernel.cards import HIDDEN

_MOST_TURNS = 80  # Face-up cards might go round for ever.
_SIFTED = 0.6  # Draws for each turn that a rival has had; fitted to real hands' deadwood.

Scores = dict[int, float]  # By seat, for a deal that is over.


class Playout:
    """Made once for a decision. `turns` counts its work."""

    hope: ClassVar[int]  # The pips that a player will carry for the chance of a meld.
    turn_costs: ClassVar[float]

    def __init__(self, view: View[Any], reading: Reading, luck: random.Random) -> None:
        self.view, self.reading, self.luck, self.turns = view, reading, luck, 0
        self.options, self.players = view.game.options, len(view.table.seats())
        self.barred = BIT.get(getattr(view.ask, "taken", HIDDEN), 0)
        self.face_up = [BIT[card] for card in view.table[PILE]]
        self.begin([], [])

    def begin(self, hands: list[int], stock: list[int]) -> None:
        self.hands, self.stock, self.pile = hands[:], stock[:], self.face_up[:]
        self.live = PACK & ~self.reading.gone

    def settle(self, t: Table[Any]) -> tuple[list[int], list[int]]:
        """A sample's hands and stock, with the unseen cards moved to where the play puts them.

        A hand that has drawn and thrown for some turns is so much better than a dealt one that
        dealing again would never find it.
        """
        reading, hands = self.reading, [bits_of(t[HAND[seat]]) for seat in range(self.players)]
        stock = [BIT[card] for card in t[STOCK]]
        self.begin(hands, stock)
        # After a reshuffle the stock's cards are known, and only the hands may exchange any.
        fixed, rest = ([], stock) if reading.to_come == reading.unseen else (stock, [])
        rivals = self.luck.sample(list(reading.known), len(reading.known))
        rest += each(sum(hands[seat] for seat in rivals) & reading.unseen)
        for seat in rivals:
            self.luck.shuffle(rest)
            known = reading.known[seat]
            hand = known | sum(rest.pop() for _ in each(hands[seat] ^ known))
            # A card is usually taken for the sake of its kin.
            near = kin(known)
            rest.sort(key=lambda card: not card & near)
            draws = sum(bool(card & near) for card in rest) + _SIFTED * reading.turns[seat]
            for n, card in enumerate(rest[: round(draws)]):
                rest[n] = self._rejected(seat, hand, card)
                hand ^= card ^ rest[n]
                self.turns += 1
            hands[seat] = hand
        return hands, fixed + rest

    def _rejected(self, seat: int, hand: int, card: int) -> int:
        """The unseen card that a seat is least likely to hold, of a hand and one more."""
        cards, unseen = hand | card, self.reading.unseen
        spare = self.spare(cards)
        shunned = spare & unseen & kin(wanted(spare) & self.reading.thrown[seat])
        worst = dearest(shunned) or weakest(spare, unseen, self.live, self.hope) or card
        if not self.would_show(seat, spare & ~worst, cards ^ worst):
            return worst
        if self.would_show(seat, self.spare(hand), hand):
            return dearest(cards & ~spare & unseen) or card
        return card

    def lead(self, hands: list[int], stock: list[int], move: Move) -> float:
        """What a move gains on the others' mean, by the end of the deal."""
        self.begin(hands, stock)
        me = seat = self.reading.seat
        scores = self.make(seat, move)
        for _ in range(_MOST_TURNS):
            if scores is not None:
                ours = scores.pop(me, 0)
                return ours - sum(scores.values()) / (self.players - 1)
            self.turns += 1
            seat = (seat + 1) % self.players
            scores = self.finish(seat, self.pick_up(seat, self.choice(seat)))
        return 0

    def make(self, seat: int, move: Move) -> Scores | None:
        """Make a move, and play the rest of its turn."""
        if move.verb == "discard":
            return self.discard(seat, BIT[move.card])
        return self.finish(seat, self.pick_up(seat, BIT[move.value] if move.verb == "take" else 0))

    def pick_up(self, seat: int, face_up: int) -> int:
        """Take a face-up card, or else draw. Returns the card that may not be discarded."""
        if face_up:
            self.pile.remove(face_up)
        self.hands[seat] |= face_up or self.stock.pop()
        return face_up

    def throw(self, seat: int, card: int) -> None:
        self.hands[seat] ^= card
        self.live &= ~card
        self.pile.append(card)

    def worst(self, hand: int, spare: int, barred: int, hope: int) -> int:
        return weakest(spare, ~barred, self.live, hope) or dearest(hand & ~barred)

    def spare(self, hand: int) -> int:
        return loose(hand)

    def would_show(self, seat: int, spare: int, hand: int) -> bool:
        """Whether a seat would have laid a hand down by now."""
        raise NotImplementedError

    def choice(self, seat: int) -> int:
        """The face-up card that a seat takes, if any."""
        raise NotImplementedError

    def finish(self, seat: int, barred: int) -> Scores | None:
        raise NotImplementedError

    def discard(self, seat: int, card: int) -> Scores | None:
        raise NotImplementedError
