"""What the experts at the single-pack games share: the reading, and the reason for a discard."""

import random
from typing import Any, TypeVar

from brelan.bots.expertise.rummy._bits import BIT, CARD, PACK, each, loose, wanted
from brelan.bots.expertise.rummy._reading import Reading
from brelan.bots.search import Expertise
from brelan.games.rummy._single_pack import SinglePack
from brelan.kernel import Move, View, count

_SAMPLE_COSTS = 5  # One future, for every candidate.
_FEWEST_SAMPLES, _MOST_SAMPLES = 12, 800

GameT = TypeVar("GameT", bound=SinglePack[Any])


class SinglePackExpert(Expertise[GameT]):
    def __init__(
        self, view: View[GameT], rng: random.Random, effort: int, also: Move | None = None
    ) -> None:
        super().__init__(view, rng, effort, also)
        self.reading = Reading(view, self.seat)
        self.hand = self.reading.hand
        self.samples = min(_MOST_SAMPLES, max(_FEWEST_SAMPLES, effort // _SAMPLE_COSTS))

    def moves(self, *verbs: str) -> list[Move]:
        return [move for move in self.view.legal_moves() if move.verb in verbs]

    def discards(self, spare: int) -> list[Move]:
        """The discards from among some cards, if there are any; and one that must be rated."""
        moves = self.moves("discard")
        chosen = [move for move in moves if BIT[move.card] & spare] or moves
        return [move for move in moves if move in chosen or move == self.also]

    def signs(self, bits: int) -> str:
        return self.view.table.signs(CARD[bit] for bit in each(bits))

    def why_throw(self, move: Move, spare: int, corner: bool = False) -> str:
        """`spare` are the cards in no meld."""
        bit, live = BIT[move.card], self.reading.to_come
        if not bit & spare:
            return "A meld can spare it, and the cards that you keep have more ways to finish."
        wanting = PACK & ~self.hand if corner else wanted(spare)
        others = [card for card in each(wanting) if not loose(spare | card, corner=corner) & bit]
        kept = sum(
            not loose(spare ^ bit | card, corner=corner) & card for card in each(wanting & live)
        )
        rest = f", and {count(kept, 'unseen card')} would meld what you keep" * bool(kept)
        if outs := sum(bool(card & live) for card in others):
            return f"It can be melded by {count(outs, 'unseen card')}, but is your weakest hope."
        if others:
            return f"The cards that would meld it are gone{rest}."
        return f"No one draw would make a new meld of it{rest}."
