"""Twenty-One's house rules, and a player's decisions: the bet, insurance, and each hand."""

from collections.abc import Sequence
from functools import cache, lru_cache
from operator import attrgetter
from typing import Annotated, Literal, TypeAlias

from msgspec import Struct

from brelan.games.banking.parts.pips import PIPS, pips, total, total_in_words
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HOUSE,
    STOCK,
    About,
    Account,
    Amount,
    Ask,
    Attempt,
    Cards,
    ChipOptions,
    Choice,
    Game,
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
from brelan.mechanics.banks import SPENT, pay_out, place
from brelan.mechanics.dealing import restock

UNIT = 10  # Bets are multiples of this, so that 3:2, 6:5 and half a bet are whole chips.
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


class TwentyOneOptions(ChipOptions, frozen=True, kw_only=True):
    packs: Annotated[int, About("Packs in the shoe.", 1, 12)] = 6
    hit_soft_17: Annotated[bool, About("The dealer draws to a soft 17.")] = False
    natural_pays: Annotated[Literal["3:2", "6:5", "1:1"], About("The odds on a natural.")] = "3:2"
    double: Annotated[
        Literal["any", "9-11", "10-11"], About("The two-card totals that may double.")
    ] = "any"
    double_after_split: Annotated[bool, About("A split hand may double.")] = True
    split_hands: Annotated[int, About("The most hands a player may split into.", 1, 8)] = 4
    resplit_aces: Annotated[bool, About("Split aces may be split again.")] = False
    hit_split_aces: Annotated[bool, About("A split ace may take more than one card.")] = False
    surrender: Annotated[
        Literal["none", "late"], About("Whether a hand may be given up for half its bet.")
    ] = "none"
    peek: Annotated[bool, About("The dealer looks for a natural before anyone plays.")] = True
    penetration: Annotated[
        float, About("The share of the shoe that is dealt before a reshuffle.", 0, 1)
    ] = 0.75


_Table: TypeAlias = Table[Game[TwentyOneOptions]]


class Box(Struct, frozen=True):
    """One of a player's hands, with the places that belong to it. Each split opens another."""

    seat: int
    number: int
    cards: Zone
    bet: Account
    fate: Var[str]
    chips: Account  # These two are its player's.
    splits: Var[int]

    def settle(self, t: Table, won: int, fate: str) -> None:
        t[self.fate] = fate
        pay_out(t, self.bet, HOUSE, won, fate)


@cache
def box_of(seat: int, hand: int = 0) -> Box:
    places = CARDS[seat][hand], BET[seat][hand], FATE[seat][hand], CHIPS[seat], SPLITS[seat]
    return Box(seat, hand, *places)


BOXES = Var[tuple[Box, ...]]("boxes", (), seen=EVERYONE)  # This round's, in order of seat.


def can_deal(t: Table) -> bool:
    return bool(t[STOCK] or t[SPENT])


def deal_card(t: Table, zone: Zone, says: str = "") -> Cards:
    """Deal from the shoe, refilling it with the used cards if it has run out."""
    if not t[STOCK]:
        restock(t, SPENT)
    return t.draw(STOCK, zone, says=says)


def allowed_plays(rules: TwentyOneOptions, cards: Cards, splits: int, affords: bool) -> list[str]:
    """A hand's legal verbs, after its player's `splits`. `affords`: he can match its bet."""
    if (made := total(cards)) >= 21:
        return ["stand"]
    if len(cards) > 2:
        return ["hit", "stand"]
    first, second = map(pips, cards)
    split_ace = splits and first == 1
    may_hit = not split_ace or rules.hit_split_aces
    may_double = affords and may_hit and (not splits or rules.double_after_split)
    may_split = affords and splits + 1 < rules.split_hands
    allowed = {
        "hit": may_hit,
        "stand": True,
        "double": may_double and made in DOUBLE_ON[rules.double],
        "split": may_split and first == second and (not split_ace or rules.resplit_aces),
        "surrender": rules.surrender == "late" and not splits,
    }
    return [verb for verb in allowed if allowed[verb]]


# Cached because building the moves for every decision slows single-move play by about a quarter.
@lru_cache(maxsize=4096)
def _bet_moves(most: int) -> tuple[Move, ...]:
    return Amount("bet", UNIT, most, UNIT, thin=True).moves(STANDARD_PACK)


@lru_cache(maxsize=4096)
def _play_moves(
    rules: TwentyOneOptions, cards: Cards, splits: int, affords: bool
) -> tuple[Move, ...] | None:
    verbs = allowed_plays(rules, cards, splits, affords)
    return tuple(Move(verb, verb) for verb in verbs) if len(verbs) > 1 else None


class PlaceBet(Ask, frozen=True):
    box: Box
    question = "Place your bet. Beat the dealer's total without going over 21."

    def offers(self, t: Table) -> Sequence[Offer]:
        return (Amount("bet", UNIT, t[self.box.chips], UNIT, target=self.box.bet, thin=True),)

    def moves(self, t: Table) -> tuple[Move, ...]:
        return _bet_moves(t[self.box.chips])

    def act(self, t: Table, move: Move) -> None:
        place(t, self.box.bet, move.amount)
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

    def moves(self, t: _Table) -> tuple[Move, ...] | None:
        if not can_deal(t):
            return None
        box = self.box
        affords = t[box.chips] >= t[box.bet]
        return _play_moves(t.game.options, t[box.cards].translate(PIPS), t[box.splits], affords)

    def offers(self, t: _Table) -> Sequence[Offer] | None:
        return [_CHOICES[move] for move in self.moves(t) or ()] or None

    def prompt(self, t: Table) -> str:
        held = total_in_words(t[self.box.cards]).lower()
        which = f" in hand {self.box.number + 1}" if t[SPLITS[self.seat]] else ""
        return f"You have {held}{which}. The dealer shows {t.signs(t[UP])}."

    def refusal(self, t: _Table, attempt: Attempt) -> str | None:
        rules, cards, legal = t.game.options, t[self.box.cards], self.moves(t) or ()
        if attempt.verb not in _CHOICES or attempt.verb in legal:
            return None
        if attempt.verb == "surrender":
            if rules.surrender == "none":
                return "This table does not allow surrender."
            return "You may surrender only your first two cards, before any split."
        if attempt.verb != "split" and "hit" not in legal:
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

    def act(self, t: Table, move: Move) -> Script:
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
            place(t, box.bet, t[box.bet])
            t.say(f"@{seat} doubled down.", call="Double")
        deal_card(t, box.cards, "{who} drew {cards}.")
        if (made := total(t[box.cards])) > 21:
            lost = t[box.bet]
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
    deal_card(t, box.cards, "{who} drew {cards} to a split hand.")
    return (PlayHand(box.seat, box),)
