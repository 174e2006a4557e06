"""Twenty-One: casino blackjack, against a dealer who draws by rule."""

import math
from functools import cached_property
from operator import attrgetter
from typing import Annotated, ClassVar, Literal

from brelan.games.banking.parts.boxes import (
    BOXES,
    DRAWN,
    HOLE,
    INSURANCE,
    SURRENDERED,
    UNIT,
    UP,
    Box,
    Insure,
    PlaceBet,
    PlayHand,
    Plays,
    box_of,
    can_deal,
    said,
)
from brelan.games.banking.parts.house import AgainstTheHouse
from brelan.games.banking.parts.pips import is_soft, pips, total, total_in_words
from brelan.kernel import HOUSE, STOCK, About, Cards, ChipOptions, Pack, Script, Table
from brelan.kernel.cards import HIDDEN, standard
from brelan.mechanics.banks import SPENT, fill_shoe, pay_out
from brelan.mechanics.dealing import restock
from brelan.scene import Notes
from brelan.scene.widgets import Tone

_NATURAL_PAYS = {"3:2": 15, "6:5": 12, "1:1": 10}  # On each ten chips.
_ACES, _TENS = (frozenset(c for c in standard() if pips(c) == n) for n in (1, 10))
# By the up card, the hole cards that would make a natural.
_COMPLETING = dict.fromkeys(_ACES, _TENS) | dict.fromkeys(_TENS, _ACES)
_CARDS_OF = attrgetter("cards")
_DEALER_ENDS = "The dealer stood on {}.", "The dealer went bust on {}."
_OUTCOMES = "@{} got back {} with {}.", "@{} won {} with {}.", "@{} lost {} with {}."
_TONES: dict[str, Tone] = {"": "", "Won": "green", "Natural": "gold", "Push": "grey"}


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


def dealers_cards(t: Table) -> Cards:
    return t[UP] + t[HOLE] + t[DRAWN]


class TwentyOne(AgainstTheHouse[TwentyOneOptions]):
    id = "twenty-one"
    name = "Twenty-One"
    summary = "Casino blackjack: hit, stand, double or split against a dealer who draws by rule."
    other_names = ("21", "Casino Blackjack")
    seats = range(1, 8)
    usual_seats = 1
    option_type = TwentyOneOptions
    defaults: ClassVar = {"chips": 1000}
    deal_title = "Round"
    least_stake = UNIT

    def make_pack(self) -> Pack:
        return Pack(standard(copies=self.options.packs))

    @cached_property
    def cut(self) -> int:
        """The fewest cards with which a round may begin."""
        return len(self.pack) - math.ceil(round(len(self.pack) * self.options.penetration, 6)) + 1

    @cached_property
    def full_table(self) -> tuple[tuple[PlaceBet, ...], tuple[Box, ...]]:
        boxes = tuple(map(box_of, range(self.players)))
        return tuple(PlaceBet(box.seat, box) for box in boxes), boxes

    @cached_property
    def plays(self) -> Plays:
        return Plays(self.options)

    def shuffle(self, t: Table) -> None:
        fill_shoe(t, self.cut)

    def deal(self, t: Table) -> Script:
        bets, boxes = self.full_table
        if self.players > 1 and min(self.totals(t)) < UNIT:
            bets = tuple(bet for bet in bets if t[bet.box.chips] >= UNIT)
            boxes = tuple(bet.box for bet in bets)
        t.values[BOXES] = boxes
        return (*bets, self.deal_cards)

    def deal_cards(self, t: Table) -> Script:
        values = t.values
        zones = [*map(_CARDS_OF, values[BOXES])]
        order, left = [*zones, UP, *zones, HOLE], len(values[STOCK])
        t.lay_each(STOCK, order[:left])
        if left < len(order):
            restock(t, SPENT)
            t.lay_each(STOCK, order[left:])
        if values[UP][0] in _ACES:
            return (*(Insure(box.seat) for box in t[BOXES]), self.look_for_naturals)
        return self.look_for_naturals(t)

    def look_for_naturals(self, t: Table) -> Script:
        values = t.values
        completing = _COMPLETING.get(values[UP][0])
        if completing and self.options.peek:
            if values[HOLE][0] in completing:
                return (self.dealers_turn,)
            t.lacks(HOLE, completing)
            t.emit(said("The dealer looked at the hole card, and had no natural.", ""))
            if completing is _TENS:
                self.settle_insurance(t, -1)
        plays = []
        for box in values[BOXES]:
            if total(values[box.cards]) < 21:
                plays.append(PlayHand(box.seat, box))
            elif self.options.peek or not completing:
                self.pay_natural(t, box)
        return (*plays, self.dealers_turn)

    def pay_natural(self, t: Table, box: Box) -> None:
        odds = self.options.natural_pays
        won = t[box.bet] // UNIT * _NATURAL_PAYS[odds]
        t.say(f"@{box.seat} had a natural, and won {won} at {odds}.", moment="Blackjack!")
        box.settle(t, won, "Natural")

    def settle_insurance(self, t: Table, odds: int) -> None:
        for seat in range(self.players):
            if staked := t[INSURANCE[seat]]:
                pay_out(t, INSURANCE[seat], HOUSE, odds * staked, "Insurance")
                t.say(f"@{seat} {'won' if odds > 0 else 'lost'} {abs(odds) * staked} on insurance.")

    def dealer_hits(self, cards: Cards, made: int) -> bool:
        return made < 17 or (made == 17 and self.options.hit_soft_17 and is_soft(cards))

    def dealers_turn(self, t: Table) -> None:
        values = t.values
        t.reveal(HOLE)
        cards = values[UP] + values[HOLE]
        mine = total(cards)
        if natural := mine == 21:
            t.say(f"The dealer had {t.signs(cards)}.", moment="Dealer's blackjack")
        if cards[0] in _ACES:
            self.settle_insurance(t, 2 if natural else -1)
        standing = []
        for box in values[BOXES]:
            if values[box.bet]:
                his = total(values[box.cards])
                plain = his != 21 and not natural and box.fate not in values
                if plain or not self.settle_outright(t, box, natural):
                    standing.append((box, his))
        if not standing:
            return
        while mine < 18 and self.dealer_hits(cards, mine) and (values[STOCK] or can_deal(t)):
            cards += t.lay(STOCK, DRAWN, "The dealer drew {cards}.")[-1:]
            mine = total(cards)
        t.emit(said(_DEALER_ENDS[mine > 21], "", mine))
        for box, his in standing:
            bet = values[box.bet]
            fate = 1 if mine > 21 else (his > mine) - (his < mine)
            t.emit(said(_OUTCOMES[fate], "", box.seat, bet, his))
            box.settle(t, fate * bet, ("Push", "Won", "Lost")[fate])

    def settle_outright(self, t: Table, box: Box, dealers_natural: bool) -> bool:
        """Settle a hand that the dealer need not draw against, and say whether it was one."""
        cards = t.values[box.cards]
        natural = len(cards) == 2 and total(cards) == 21 and not t[box.splits]
        if dealers_natural and natural:
            t.say(f"@{box.seat} had a natural too, and got the bet back.")
            box.settle(t, 0, "Push")
        elif dealers_natural:
            t.say(f"@{box.seat} lost {t[box.bet]}.")
            box.settle(t, -t[box.bet], "Lost")
        elif natural:
            self.pay_natural(t, box)
        elif t.values.get(box.fate) == SURRENDERED:
            box.settle(t, -t[box.bet] // 2, SURRENDERED)
        else:
            return False
        return True

    def clear(self, t: Table) -> None:
        t.sweep((*map(_CARDS_OF, t.values[BOXES]), UP, HOLE, DRAWN), SPENT)

    def describe(self, t: Table, notes: Notes) -> None:
        rules, cards = self.options, dealers_cards(t)
        self.note_the_broke(t, notes, tuple(box.seat for box in t[BOXES]))
        notes.fact("Natural pays", rules.natural_pays)
        notes.fact("Dealer", "Hits soft 17" if rules.hit_soft_17 else "Stands on all 17s")
        notes.zone(STOCK, "Shoe")
        bust = HIDDEN not in cards and total(cards) > 21
        notes.zone(
            UP, "Dealer", total_in_words(cards) + " · Bust" * bust, tone="red" if bust else ""
        )
        for box in t[BOXES]:
            fate = t[box.fate]
            words = " · ".join(filter(None, (total_in_words(t[box.cards]), fate)))
            in_play = t[box.splits] and t.agenda[-1:] == [PlayHand(box.seat, box)]
            notes.zone(box.cards, note=words, tone="blue" if in_play else _TONES.get(fate, "red"))
            notes.account(box.bet)
