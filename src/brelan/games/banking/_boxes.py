"""A player's part in Twenty-One: the bet, insurance, and the play of each hand in his box."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from brelan.games.banking._pips import counts, pips, total, total_in_words
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HOUSE,
    STOCK,
    Account,
    Amount,
    Ask,
    Attempt,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    Var,
    Zone,
    count,
    do,
)
from brelan.kernel.cards import STANDARD_PACK
from brelan.mechanics.banks import SPENT, place
from brelan.mechanics.dealing import restock

if TYPE_CHECKING:
    from brelan.games.banking.twenty_one import TwentyOne

UNIT = 10  # So that 3:2, 6:5 and half a bet are all whole.
DOUBLE_ON = {"any": range(22), "9-11": range(9, 12), "10-11": range(10, 12)}

# By seat, then by hand: each split makes another.
CARDS = Zone("cards", "front", "row", seen=EVERYONE, group="hand")
BET = Account("bet", "stake", group="hand")
FATE = Var("fate", "", seen=EVERYONE)
# By seat.
SPLITS = Var("splits", 0, seen=EVERYONE)
INSURANCE = Account("insurance", "stake", label="Insurance")
# The dealer's.
UP = Zone("up", "board", "row", seen=EVERYONE, group="dealer")
HOLE = Zone("hole", "board", "row", group="dealer", layer=1)
DRAWN = Zone("drawn", "board", "row", seen=EVERYONE, group="dealer", layer=2)

SURRENDERED = "Surrendered"
_CHOICES = {
    "hit": Choice("hit", hint="Take a card."),
    "stand": Choice("stand", hint="Take no more."),
    "double": Choice("double", hint="Double the bet, and take exactly one card."),
    "split": Choice("split", hint="Play the pair as two hands, with a bet on each."),
    "surrender": Choice("surrender", hint="Give up the hand, and half the bet."),
}


def can_deal(t: Table) -> bool:
    """Whether there is a card in the shoe, after shuffling the used ones if need be."""
    if t.values[STOCK]:
        return True
    if t[SPENT]:
        restock(t, SPENT)
    return bool(t[STOCK])


@lru_cache(maxsize=1024)
def _bets(most: int) -> tuple[Move, ...]:
    return Amount("bet", UNIT, most, UNIT).moves(STANDARD_PACK)


@cache
def _plays(verbs: tuple[str, ...]) -> tuple[Move, ...]:
    return tuple(Move(verb, verb) for verb in verbs)


class Box(Struct, frozen=True):
    """One of a player's hands, with its places looked up once: that is much of a round's work."""

    seat: int
    number: int
    cards: Zone
    bet: Account
    fate: Var[str]
    chips: Account
    splits: Var[int]

    def stake(self, t: Table, amount: int) -> None:
        t.pay(self.chips, self.bet, amount, "Stake")

    def settle(self, t: Table, won: int, fate: str) -> None:
        t.values[self.fate] = fate
        t.pay(self.bet, self.chips, t.values[self.bet], "Stake")
        t.pay(HOUSE, self.chips, won, fate)


@cache
def box_of(seat: int, hand: int = 0) -> Box:
    places = CARDS[seat][hand], BET[seat][hand], FATE[seat][hand], CHIPS[seat], SPLITS[seat]
    return Box(seat, hand, *places)


BOXES = Var[tuple[Box, ...]]("boxes", (), seen=EVERYONE)  # This round's, each seat's together.


class PlaceBet(Ask, frozen=True):
    box: Box
    question = "Place your bet. Beat the dealer's total without going over 21."

    def offers(self, t: Table) -> Sequence[Offer]:
        return (Amount("bet", UNIT, t[self.box.chips], UNIT, target=self.box.bet),)

    def moves(self, t: Table) -> tuple[Move, ...]:
        return _bets(t.values[self.box.chips] // UNIT * UNIT)

    def act(self, t: Table, move: Move) -> None:
        self.box.stake(t, move.amount)
        t.say(f"@{self.seat} bet {move.amount}.")


class Insure(Ask, frozen=True):
    question = "The dealer shows an ace. Insure against a natural?"

    def offers(self, t: Table) -> Sequence[Offer] | None:
        if t[CHIPS[self.seat]] < (cost := t[BET[self.seat][0]] // 2):
            return None
        hint = "Pays 2 to 1 if the dealer's hole card counts ten."
        insure = Choice("insure", label=f"Insure for {cost}", hint=hint)
        return insure, Choice("decline", label="No insurance")

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "insure":
            place(t, INSURANCE[self.seat], t[BET[self.seat][0]] // 2)
            t.say(f"@{self.seat} took insurance.", call="Insurance")


class PlayHand(Ask, frozen=True):
    box: Box

    def verbs(self, t: "Table[TwentyOne]") -> tuple[str, ...]:
        """What the hand may do; nothing, if it stands by itself."""
        box, values = self.box, t.values
        cards = values[box.cards]
        made = total(cards)
        if made >= 21 or not (values[STOCK] or t[SPENT]):
            return ()
        if len(cards) > 2:
            return "hit", "stand"
        rules, splits, (first, second) = t.game.options, values.get(box.splits), counts(cards)
        split_ace = splits and first == 1
        may_hit = not split_ace or rules.hit_split_aces
        verbs: tuple[str, ...] = ("hit", "stand") if may_hit else ("stand",)
        if values[box.chips] >= values[box.bet]:
            may_double = may_hit and (not splits or rules.double_after_split)
            if may_double and made in DOUBLE_ON[rules.double]:
                verbs += ("double",)
            may_split = first == second and (not split_ace or rules.resplit_aces)
            if may_split and t[box.splits] + 1 < rules.split_hands:
                verbs += ("split",)
        if rules.surrender == "late" and not splits:
            verbs += ("surrender",)
        return verbs if len(verbs) > 1 else ()

    def offers(self, t: "Table[TwentyOne]") -> Sequence[Offer] | None:
        return [_CHOICES[verb] for verb in self.verbs(t)] or None

    def moves(self, t: "Table[TwentyOne]") -> tuple[Move, ...] | None:
        return _plays(self.verbs(t)) or None

    def prompt(self, t: Table) -> str:
        held = total_in_words(t[self.box.cards]).lower()
        which = f" in hand {self.box.number + 1}" if t[SPLITS[self.seat]] else ""
        return f"You have {held}{which}. The dealer shows {t.signs(t[UP])}."

    def refusal(self, t: "Table[TwentyOne]", attempt: Attempt) -> str | None:
        rules, cards = t.game.options, t[self.box.cards]
        if attempt.verb not in _CHOICES or attempt.verb in self.verbs(t):
            return None
        if attempt.verb == "surrender":
            if rules.surrender == "none":
                return "This table does not allow surrender."
            return "You may surrender only your first two cards, before any split."
        if attempt.verb != "split" and "hit" not in self.verbs(t):
            return "A split ace gets one card only."
        if len(cards) > 2:
            return f"You may {attempt.verb} only on two cards."
        if t[CHIPS[self.seat]] < t[self.box.bet]:
            return f"To {attempt.verb} you need chips for a second bet."
        if attempt.verb == "double":
            if total(cards) in DOUBLE_ON[rules.double]:
                return "This table allows no double after a split."
            return f"This table allows a double only on {rules.double}."
        if pips(cards[0]) != pips(cards[1]):
            return "You may split only two cards that count the same."
        if t[SPLITS[self.seat]] + 1 < rules.split_hands:
            return "This table does not allow aces to be split again."
        return f"This table allows a player {count(rules.split_hands, 'hand')} at most."

    def act(self, t: "Table[TwentyOne]", move: Move) -> Script:
        seat, box, verb = self.seat, self.box, move.verb
        if verb == "stand":
            t.say(f"@{seat} stood.", call="Stand")
            return None
        if verb == "split":
            return self._split(t)
        if verb == "surrender":
            t[box.fate] = SURRENDERED  # Settled once the hole card is known.
            t.say(f"@{seat} surrendered.", call="Surrender")
            return None
        if verb == "double":
            box.stake(t, t.values[box.bet])
            t.say(f"@{seat} doubled down.", call="Double")
        can_deal(t)
        if (made := total(t.turn_up(STOCK, box.cards, "{who} drew {cards}."))) > 21:
            lost = t.values[box.bet]
            t.say(f"@{seat} went bust on {made}, and lost {lost}.", call="Bust")
            box.settle(t, -lost, "Bust")
            return None
        return (self,) if verb == "hit" else None

    def _split(self, t: Table) -> Script:
        box = self.box
        t[box.splits] += 1
        other = box_of(self.seat, t[box.splits])
        t[BOXES] = tuple(sorted((*t[BOXES], other), key=attrgetter("seat")))
        t.say(f"@{self.seat} split {t.signs(t[box.cards])}.", call="Split")
        t.draw(box.cards, other.cards)
        other.stake(t, t[box.bet])
        return do(_second_card, box), do(_second_card, other)


def _second_card(t: Table, box: Box) -> Script:
    if not can_deal(t):
        return None
    t.turn_up(STOCK, box.cards, "{who} drew {cards} to a split hand.")
    return (PlayHand(box.seat, box),)
