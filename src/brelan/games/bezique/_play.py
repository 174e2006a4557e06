"""The play that every form of Bezique shares: trick, declare, draw; then the last tricks."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, ClassVar

from brelan.games.bezique._melds import Declaration, Held, Ledger, Meld, alike, declarations, once
from brelan.kernel import (
    EVERYONE,
    HAND,
    STOCK,
    Ask,
    Attempt,
    Cards,
    Choice,
    Game,
    Move,
    Notes,
    Offer,
    Pick,
    Script,
    Table,
    Var,
    Zone,
    do,
)
from brelan.kernel.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, TEN, rank, suit
from brelan.kernel.game import OptionsT
from brelan.kernel.ladders import Ladder, playable, rule_in_force, shown_lacking
from brelan.mechanics.dealing import TURN_UP
from brelan.mechanics.following import Ranking, ranking, trumps_name
from brelan.mechanics.tricks import TRICK, TRUMPS, WON

ORDER = (ACE, TEN, KING, QUEEN, JACK, 9, 8, 7)
DIX_POINTS = 10

TABLE = Zone("table", "melds", "fan", seen=EVERYONE)
LAID = Var[tuple[Held, ...]]("laid", (), seen=EVERYONE)  # The same cards, with twins told apart.
EVER_LAID = Var("ever-laid", b"", seen=EVERYONE)
LEDGER = Var[Ledger]("ledger", (), seen=EVERYONE)


def brisques(cards: Cards) -> int:
    return sum(rank(card) in (ACE, TEN) for card in cards)


class BeziqueGame(Game[OptionsT]):
    """A deal's script deals, then has `self.first_trick`. `count_up` ends it."""

    seats = (2,)
    usual_seats = 2
    template = "melds"
    meld_rule: ClassVar[str] = "A card scores once in each kind of meld, unless it moves up."

    def melds(self, t: Table[Any]) -> Iterable[Meld]:
        """The table of melds, as trumps now stand."""
        raise NotImplementedError

    def count_up(self, t: Table[Any], last_trick: int) -> None:
        """Score the deal, once its last trick has been won by a seat."""
        raise NotImplementedError

    def may_reuse(self, new: Declaration, ledger: Ledger, table: Sequence[Held]) -> bool:
        return once(new, ledger, table)

    def may_announce(self) -> bool:
        return True

    def dix(self, t: Table[Any]) -> int | None:
        """The card that scores as a dix, if any does."""
        return None

    def dix_ends_turn(self) -> bool:
        return False

    def fixes_trumps(self, t: Table[Any], meld: Meld) -> bool:
        return t[TRUMPS] is None and meld.suit is not None

    def ranking(self, t: Table[Any]) -> Ranking:
        return ranking(t[TRUMPS], ORDER)

    def following(self, t: Table[Any]) -> Ladder:
        """The rule for the second card of a trick, once the stock is gone."""
        return self.ranking(t).strict(t[TRICK])

    def turn_up_trumps(self, t: Table[Any]) -> None:
        (turned,) = t.draw(STOCK, TURN_UP)
        t[TRUMPS] = suit(turned)
        t.say(f"{t.signs(turned)} was turned, making {SUIT_NAMES[suit(turned)]} trumps.")
        if turned == self.dix(t):
            t.say(f"@{t.dealer} scored {DIX_POINTS} for turning up the dix.", call="Dix")
            t.score(t.dealer, DIX_POINTS, "Dix")

    def first_trick(self, t: Table[Any]) -> Script:
        return (PlayCard(t.eldest, ()),)

    def take_trick(self, t: Table[Any], leader: int) -> Script:
        winner = (leader + self.ranking(t).winner(t[TRICK])) % 2
        t.move_all(TRICK, WON[winner], says="{who} took the trick.")
        if t[STOCK]:
            return Declare(winner), do(self.draw, winner), PlayCard(winner, ())
        if t[HAND[winner]]:
            return (PlayCard(winner, ()),)
        self.count_up(t, winner)
        return None

    def draw(self, t: Table[Any], winner: int) -> None:
        for seat in t.seats(winner):
            self.draw_card(t, seat)
        if not t[STOCK]:
            t.say(
                "The stock ran out: no more melds, and the second player to a trick must follow "
                "suit and win it if he can.",
                moment="The last tricks",
            )
            for seat in t.seats(winner):
                t.move_all(TABLE[seat], HAND[seat])
                t[LAID[seat]] = ()

    def draw_card(self, t: Table[Any], seat: int) -> None:
        t.draw(STOCK if t[STOCK] else TURN_UP, HAND[seat])

    def declarations(self, t: Table[Any], seat: int, hand: Cards) -> list[Declaration]:
        return declarations(hand, t[LAID[seat]], t[LEDGER[seat]], self.melds(t), self.may_reuse)

    def sort_key(self, t: Table[Any], card: int) -> tuple[int, ...]:
        return self.ranking(t).sort_key(card)

    def hand(self, t: Table[Any], seat: int) -> Cards:
        return t[HAND[seat]] + t[TABLE[seat]]

    def describe(self, t: Table[Any], notes: Notes) -> None:
        notes.zone(STOCK)
        notes.zone(TRICK)
        trumps = t[TRUMPS]
        notes.fact("Trumps", "By first marriage" if trumps is None else trumps_name(trumps))
        for seat in t.seats():
            futures = self.declarations(t, seat, b"")
            for meld in list(dict.fromkeys(future.meld for future in futures))[:3]:
                notes.seat(seat, f"To score: {meld.name.lower()} {meld.points}")


def lay(t: Table, seat: int, cards: Iterable[Held]) -> tuple[Held, ...]:
    """Put on the table any of some cards that are still in hand, and return them all as laid."""
    laid, from_hand = [], []
    for one in cards:
        if not one.copy:
            from_hand.append(one.card)
            t[EVER_LAID[seat]] += bytes([one.card])
            one = Held(one.card, t[EVER_LAID[seat]].count(one.card))
            t[LAID[seat]] += (one,)
        laid.append(one)
    t.move(from_hand, HAND[seat], TABLE[seat])
    return tuple(laid)


def _spellings(t: Table, seat: int) -> dict[Held, str]:
    """Each held card as it is typed: a table card takes its number only if it has a rival."""
    groups = alike([*map(Held, t[HAND[seat]]), *t[LAID[seat]]], t[LEDGER[seat]])
    rivals, codes = Counter(group[0].card for group in groups), t.game.pack.codes
    return {
        one: codes[one.card] + (str(group[0].copy) if one.copy and rivals[one.card] > 1 else "")
        for group in groups
        for one in group
    }


class PlayCard(Ask, frozen=True):
    ladder: Ladder

    def offers(self, t: Table) -> Sequence[Offer]:
        seat, hand = self.seat, HAND[self.seat]
        offers: list[Offer] = [Pick("play", playable(t[hand], self.ladder), hand, TRICK)]
        spelt, ledger = _spellings(t, seat) if t[LAID[seat]] else {}, t[LEDGER[seat]]
        for one, *_ in alike(t[LAID[seat]], ledger):
            scored = [old.meld.name.lower() for old in ledger if one in old.cards]
            label = f"Play {t.signs(one.card)} from the {scored[-1] if scored else 'table'}"
            place = ((TABLE[seat], one.card),)
            offers.append(Choice("play", spelt[one], one, label, cards=place, target=TRICK))
        return offers

    def prompt(self, t: Table) -> str:
        if not t[TRICK]:
            return "Lead a card."
        return "Play a card." if self.ladder else "Play any card: you need not follow suit."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return rule_in_force(t[HAND[self.seat]], self.ladder) if attempt.cards else None

    def act(self, t: Table[BeziqueGame[Any]], move: Move) -> Script:
        seat, says = self.seat, "{who} played {cards}."
        if move.value:
            t[LAID[seat]] = tuple(one for one in t[LAID[seat]] if one != move.value)
            t.move(move.value.card, TABLE[seat], TRICK, says=says)
        else:
            for cards in shown_lacking(move.card, self.ladder):
                t.lacks(HAND[seat], cards)
            t.move(move.card, HAND[seat], TRICK, says=says)
        if len(t[TRICK]) == 2:
            return t.game.take_trick(t, 1 - seat)
        return (PlayCard(1 - seat, () if t[STOCK] else t.game.following(t)),)


class Declare(Ask, frozen=True):
    """Always asked, even with nothing to declare: skipping it would say so to the opponent."""

    taken: int | None = None  # Just had for a dix, and not to be melded yet.

    def offers(self, t: Table[BeziqueGame[Any]]) -> Sequence[Offer]:
        game, seat, hand = t.game, self.seat, t[HAND[self.seat]]
        usable = hand if self.taken is None else hand.replace(bytes([self.taken]), b"", 1)
        legal = game.declarations(t, seat, usable)
        spelt = _spellings(t, seat) if legal else {}

        def choice(verb: str, new: Declaration, label: str, hint: str = "") -> Choice:
            places = tuple(((TABLE if one.copy else HAND)[seat], one.card) for one in new.cards)
            return Choice(verb, " ".join(spelt[one] for one in new.cards), new, label, hint, places)

        offers = [choice("declare", new, f"{new.meld.name}: {new.meld.points}") for new in legal]
        if (dix := game.dix(t)) is not None and dix in hand:
            hint = "" if dix in t[TURN_UP] else f"You also take the turn-up, {t.signs(t[TURN_UP])}."
            place = ((HAND[seat], dix),)
            offers.append(Choice("dix", label=f"Dix: {DIX_POINTS}", hint=hint, cards=place))
        if game.may_announce():
            hint = "Lay it down now, to score when you win another trick."
            offers += [
                choice("announce", new, f"Announce {new.meld.name.lower()}", hint)
                for new in legal
                if not all(one.copy for one in new.cards)
            ]
        return (*offers, Choice("pass", label="Draw without declaring" if offers else "Draw"))

    def prompt(self, t: Table[BeziqueGame[Any]]) -> str:
        if len(self.offers(t)) == 1:
            return "You won the trick, but have nothing to declare."
        return "You won the trick, and may declare one meld before you draw."

    def refusal(self, t: Table[BeziqueGame[Any]], attempt: Attempt) -> str | None:
        if attempt.verb not in ("declare", "announce", ""):
            return None
        if self.taken is not None and self.taken in attempt.cards:
            return "The card taken for the dix cannot be melded until you win another trick."
        return f"That is not a meld you can declare now. {t.game.meld_rule}"

    def act(self, t: Table[BeziqueGame[Any]], move: Move) -> Script:
        if move.verb == "dix":
            return self._dix(t)
        if move.verb == "pass":
            return None
        seat, meld = self.seat, move.value.meld
        cards = lay(t, seat, move.value.cards)
        named = f"{meld.name.lower()}, {t.signs(one.card for one in cards)}"
        if move.verb == "announce":
            t.say(f"@{seat} announced {named}, to score later.", call=f"{meld.points} to score")
            return (self,)
        t[LEDGER[seat]] += (Declaration(meld, cards),)
        t.score(seat, meld.points, meld.name)
        t.say(
            f"@{seat} declared {named}, for {meld.points}.",
            call=f"{meld.name}: {meld.points}",
            moment=f"{meld.name}!" if meld.points >= 150 else "",
        )
        if t.game.fixes_trumps(t, meld):
            t[TRUMPS] = meld.suit
            name = SUIT_NAMES[meld.suit]
            t.say(f"That made {name} trumps.", moment=f"{name.capitalize()} are trumps")
        return None

    def _dix(self, t: Table[BeziqueGame[Any]]) -> Script:
        seat, dix, taken = self.seat, t.game.dix(t), self.taken
        assert dix is not None
        t.score(seat, DIX_POINTS, "Dix")
        t.say(f"@{seat} scored {DIX_POINTS} for the dix, {t.signs(dix)}.", call="Dix: 10")
        if dix in t[TURN_UP]:
            lay(t, seat, [Held(dix)])
        else:
            (taken,) = t.move_all(TURN_UP, HAND[seat], says="{who} took {cards} in exchange.")
            t.move(dix, HAND[seat], TURN_UP)
        return None if t.game.dix_ends_turn() else (Declare(seat, taken),)
