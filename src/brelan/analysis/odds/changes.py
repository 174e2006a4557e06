"""What a game's house rules let happen to a hand once it is dealt, and checking a `keep`."""

from typing import Any

from msgspec import Struct

from brelan.analysis.drawing import Keep, usual_keep
from brelan.analysis.odds.question import SAMPLES, Question
from brelan.games.poker.parts.stud import UP
from brelan.kernel import BadOption, Cards, Zone, count, listing
from brelan.kernel.cards import rank
from brelan.kernel.errors import BadCard
from brelan.mechanics.betting import Vying

# The default number of samples is a budget divided by a deal's cost, in these relative units.
_WORK = 100_000
_DRAW, _CARD_BY_CARD, _LOOK_AHEAD = 2, 3, 10  # For each seat.


class Changes(Struct, frozen=True, kw_only=True):
    draw: int  # The most cards changed in the draw.
    twists: int
    keep: Keep = usual_keep  # What `steady` keeps in the draw.
    extra_price: int | None = None  # Of the card that a face-up four earns, if it earns one.
    shared_out: bool = False
    declared: bool = False

    def of_cards(self) -> list[str]:
        """The ways in which a hand's cards may come to differ from those first dealt."""
        ways = {
            "the draw": self.draw,
            "twists": self.twists,
            "extra cards": self.extra_price is not None,
            "sharing out the cards": self.shared_out,
        }
        return [name for name, there in ways.items() if there]

    def names(self) -> list[str]:
        return self.of_cards() + ["declarations"] * self.declared

    def extras(self, hand: Cards, order: list[Zone]) -> int:
        """How many extra cards a hand earns, if its cards are dealt to the zones of `order`."""
        shown = [rank(card) for card, zone in zip(hand, order, strict=False) if zone is UP]
        return 0 if self.extra_price is None else shown.count(4)

    def samples(self, playing: int) -> int:
        looks = self.twists + 2 * self.declared + bool(self.extra_price)
        work = playing * ((_DRAW if self.draw else _CARD_BY_CARD) + _LOOK_AHEAD * looks)
        return min(SAMPLES, max(100, round(_WORK // work, -2)))

    def notes(self, asked: Question) -> list[str]:
        who = "Everyone makes" if asked.keep is None else "The others make"
        notes = [f"This allows for {listing(self.names())}. {who} the choices that `steady` makes."]
        if self.twists or self.extra_price:
            notes.append("What is bought depends on the pot: here all call one bet in each round.")
        if self.twists:
            notes.append("`hand` is as it stands before the twists, the hole card first.")
        if self.extra_price is not None:
            notes.append("`hand` is in the order dealt, then any extra cards. All pay for threes.")
        return notes

    def check_keep(self, game: Vying[Any], asked: Question, size: int) -> None:
        keep, hand, most = asked.keep, asked.hand, self.draw or self.twists
        if keep is None:
            return
        if not most:
            raise BadOption(f"{game.name} has no draw under these rules, so leave out `keep`.")
        if len(hand) != size:
            raise BadOption(f"`keep` needs a whole `hand` of {size} cards, not {len(hand)}.")
        for card in keep:
            if card not in hand:
                raise BadCard(f"`keep` names {game.pack.codes[card]}, which is not in the hand.")
            if keep.count(card) > 1:
                raise BadCard(f"`keep` names {game.pack.codes[card]} more than once.")
        if size - len(keep) > most:
            raise BadOption(
                f"{game.name} lets a player change at most {count(most, 'card')}, "
                f"not {size - len(keep)}. Keep {size - most} or more."
            )
