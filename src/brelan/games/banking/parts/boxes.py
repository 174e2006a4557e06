"""A player's part in Twenty-One: the bet, insurance, and the play of each hand in his box."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import TYPE_CHECKING

from msgspec import Struct

from brelan.games.banking.parts.pips import PIPS, pips, total, total_in_words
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
from brelan.kernel.events import Said
from brelan.mechanics.banks import SPENT, place
from brelan.mechanics.dealing import restock

if TYPE_CHECKING:
    from brelan.games.banking.twenty_one import TwentyOne, TwentyOneOptions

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
_HIT_OR_STAND = Move("hit", "hit"), Move("stand", "stand")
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


@lru_cache(maxsize=4096)
def _bets(most: int) -> tuple[Move, ...]:
    return Amount("bet", UNIT, most, UNIT, thin=True).moves(STANDARD_PACK)


@lru_cache(maxsize=4096)
def said(form: str, call: str, *figures: int) -> Said:
    """A sentence for the log. The same few come up in every round."""
    return Said(form.format(*figures), EVERYONE, call, "")


class Plays(dict[tuple[bytes, int, bool], tuple[Move, ...] | None]):
    """What a hand may do, by its pips, its player's splits, and whether he can match its bet.

    None, if it stands by itself. Each entry is worked out when it is first needed.
    """

    def __init__(self, rules: "TwentyOneOptions") -> None:
        self.rules = rules

    def __missing__(self, key: tuple[bytes, int, bool]) -> tuple[Move, ...] | None:
        rules, (cards, splits, affords) = self.rules, key
        split_ace = splits and cards[0] == 1
        may_hit = not split_ace or rules.hit_split_aces
        may_double = affords and may_hit and (not splits or rules.double_after_split)
        may_split = affords and splits + 1 < rules.split_hands
        allowed = {
            "hit": may_hit,
            "stand": True,
            "double": may_double and total(cards) in DOUBLE_ON[rules.double],
            "split": may_split and cards[0] == cards[1] and (not split_ace or rules.resplit_aces),
            "surrender": rules.surrender == "late" and not splits,
        }
        moves = tuple(Move(verb, verb) for verb in allowed if allowed[verb])
        return self.setdefault(key, moves if len(moves) > 1 and total(cards) < 21 else None)


class Box(Struct, frozen=True):
    """One of a player's hands, with its places looked up once: that is much of a round's work."""

    seat: int
    number: int
    cards: Zone
    bet: Account
    fate: Var[str]
    chips: Account
    splits: Var[int]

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
        return (Amount("bet", UNIT, t[self.box.chips], UNIT, target=self.box.bet, thin=True),)

    def moves(self, t: Table) -> tuple[Move, ...]:
        return _bets(t.values[self.box.chips] // UNIT * UNIT)

    def act(self, t: Table, move: Move) -> None:
        t.pay(self.box.chips, self.box.bet, move.amount, "Stake")
        t.emit(said("@{} bet {}.", "", self.seat, move.amount))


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

    def moves(self, t: "Table[TwentyOne]") -> tuple[Move, ...] | None:
        box, values = self.box, t.values
        cards = values[box.cards]
        if not (values[STOCK] or t[SPENT]):
            return None
        if len(cards) > 2:
            return _HIT_OR_STAND  # It is not asked again on 21.
        affords = values[box.chips] >= values[box.bet]
        return t.game.plays[cards.translate(PIPS), values.get(box.splits, 0), affords]

    def verbs(self, t: "Table[TwentyOne]") -> list[str]:
        return [move.verb for move in self.moves(t) or ()]

    def offers(self, t: "Table[TwentyOne]") -> Sequence[Offer] | None:
        return [_CHOICES[verb] for verb in self.verbs(t)] or None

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
            t.emit(said("@{} stood.", "Stand", seat))
            return None
        if verb == "split":
            return self._split(t)
        if verb == "surrender":
            t[box.fate] = SURRENDERED  # Settled once the hole card is known.
            t.say(f"@{seat} surrendered.", call="Surrender")
            return None
        if verb == "double":
            t.pay(box.chips, box.bet, t.values[box.bet], "Stake")
            t.emit(said("@{} doubled down.", "Double", seat))
        if not t.values[STOCK]:
            restock(t, SPENT)
        if (made := total(t.lay(STOCK, box.cards, "{who} drew {cards}."))) > 21:
            lost = t.values[box.bet]
            t.say(f"@{seat} went bust on {made}, and lost {lost}.", call="Bust")
            box.settle(t, -lost, "Bust")
            return None
        return (self,) if verb == "hit" and made < 21 else None

    def _split(self, t: Table) -> Script:
        box = self.box
        t[box.splits] += 1
        other = box_of(self.seat, t[box.splits])
        t[BOXES] = tuple(sorted((*t[BOXES], other), key=attrgetter("seat")))
        t.say(f"@{self.seat} split {t.signs(t[box.cards])}.", call="Split")
        t.draw(box.cards, other.cards)
        place(t, other.bet, t[box.bet])
        return do(_second_card, box), do(_second_card, other)


def _second_card(t: Table, box: Box) -> Script:
    if not can_deal(t):
        return None
    t.lay(STOCK, box.cards, "{who} drew {cards} to a split hand.")
    return (PlayHand(box.seat, box),)
