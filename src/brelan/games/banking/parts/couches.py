"""Basset's bets: laying a couch on a rank, and what to do with one that has won."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HOUSE,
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
)
from brelan.kernel.cards import ACE, RANK_LETTERS, RANK_NAMES, RANK_PLURALS, RANKS, rank
from brelan.mechanics.banks import pay_out, place

if TYPE_CHECKING:
    from brelan.games.banking.basset import Basset

UNIT = 6  # So that halves and thirds are whole.
BOOK = (ACE, *RANKS[:-1])
STEPS = (
    "couch", "paroli", "sept-et-le-va", "quinze-et-le-va", "trente-et-le-va", "soixante-et-le-va",
)  # fmt: skip


class Couch(Struct, frozen=True):
    """`fasse` is the number of the card that takes only part of it. An earlier card is void."""

    fasse: int = 0
    wins: int = 0


BANKERS = Zone("bankers", "board", "pile", seen=EVERYONE, label="Banker's card")
PUNTERS = Zone("punters", "board", "pile", seen=EVERYONE, label="Punters' card")
# These two go by seat, then by rank.
STAKE = Account("stake", "stake")
COUCH = Var("couch", Couch(), seen=EVERYONE)
WATCHING = Var("watching", False, seen=EVERYONE)  # By seat: wants no more late bets this deal.


def turned(t: Table) -> bytes:
    return t[BANKERS] + t[PUNTERS]


def cards_left(t: Table) -> dict[int, int]:
    """How many cards of each rank are yet to be turned."""
    gone = bytes(map(rank, turned(t)))
    return {each: 4 - gone.count(each) for each in BOOK}


def open_ranks(t: Table, seat: int) -> list[int]:
    return [each for each, left in cards_left(t).items() if left and not t[STAKE[seat][each]]]


def index(of_rank: int) -> str:
    """A rank as it is printed on a card."""
    return RANK_LETTERS[of_rank].replace("T", "10")


def _cell(of_rank: int) -> tuple[int, int]:
    return divmod(BOOK.index(of_rank), 7)


def spot_name(of_rank: int) -> str:
    return RANK_PLURALS[of_rank].capitalize()


def _couch(on: int, least: int, most: int, stake: Account) -> Amount:
    words = f"on {RANK_LETTERS[on]}"
    return Amount("couch", least, most, UNIT, words, on, spot_name(on), target=stake, thin=True)


def collect(t: "Table[Basset]", seat: int, on: int) -> None:
    """Take back a couch, with whatever it has won."""
    wins, stake = t[COUCH[seat][on]].wins, STAKE[seat][on]
    won, staked = t.game.winnings(t[stake], wins), t[stake]
    step = STEPS[max(wins - 1, 0)]
    pay_out(t, stake, HOUSE, won, f"{step.capitalize()} on the {RANK_NAMES[on]}")
    if won:
        moment = f"{step.capitalize()}!" if wins > 2 else ""
        t.say(f"@{seat} won {won} on the {RANK_NAMES[on]}.", moment=moment)
    else:
        t.say(f"@{seat} got back {staked} from the {RANK_NAMES[on]}.")


class LayCouches(Ask, frozen=True):
    """Before the first card, or after one of the banker's."""

    def offers(self, t: "Table[Basset]") -> Sequence[Offer] | None:
        seat, least, late = self.seat, t.game.least_stake, t[BANKERS][-1:]
        most = min(t.game.options.max_bet, t[CHIPS[seat]])
        if most < least or t[WATCHING[seat]]:
            return None
        offers: list[Offer] = [
            _couch(r, least, most, STAKE[seat][r])
            for r in open_ranks(t, seat)
            if r not in map(rank, late)
        ]
        if not offers:
            return None
        offers.append(Choice("done", label="Turn the cards"))
        if t.game.options.late_bets:
            offers.append(Choice("watch", label="No more bets this deal"))
        return offers

    def prompt(self, t: Table) -> str:
        if t[BANKERS]:
            return "A late bet? The very next card cannot win it."
        return "Stake on any ranks. One wins if it falls to the punters before the banker."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if attempt.verb != "couch":
            return None
        named = "".join(attempt.words[-1:]).upper()
        on = next((each for each in BOOK if RANK_LETTERS[each] == named), None)
        if on is None or attempt.words[1:-1] != ("on",):
            return "Give the stake and the rank, as in couch 6 on K. The ten is written T."
        if t[STAKE[self.seat][on]]:
            return f"You have a bet on the {RANK_NAMES[on]} already."
        if not cards_left(t)[on]:
            return f"All four {RANK_PLURALS[on]} have been turned."
        if on in map(rank, t[BANKERS][-1:]):
            return "A late bet cannot go on the rank just turned."
        return None

    def act(self, t: Table, move: Move) -> Script:
        seat, gone = self.seat, len(turned(t))
        if move.verb != "couch":
            t[WATCHING[seat]] = move.verb == "watch"
            return None
        place(t, STAKE[seat][move.value], move.amount)
        t[COUCH[seat][move.value]] = Couch(fasse=gone + 2 if gone else 1)
        t.say(f"@{seat} staked {move.amount} on the {RANK_NAMES[move.value]}.")
        return (self,)


class PayOrRide(Ask, frozen=True):
    on: int

    def offers(self, t: "Table[Basset]") -> Sequence[Offer]:
        seat, game, stake = self.seat, t.game, STAKE[self.seat][self.on]
        wins, staked, alive = t[COUCH[seat][self.on]].wins, t[stake], cards_left(t)[self.on]
        won, hope = game.winnings(staked, wins), game.winnings(staked, wins + 1)
        offers: list[Offer] = [Choice("pay", label=f"Take {won}")]
        hint = f"Let it all ride, to win {hope} or lose your stake of {staked}."
        if alive:
            offers.append(Choice("paroli", value=self.on, hint=hint))
        if game.options.move_paroli:
            offers += [
                Choice("paroli", f"on {RANK_LETTERS[r]}", r, f"To {index(r)}", hint, cell=_cell(r))
                for r in open_ranks(t, seat)
            ]
        most = min(game.options.max_bet, t[CHIPS[seat]] + staked + won)
        if wins == 1 and alive and most >= staked + UNIT:
            hint = f"Take {won}, and lay a larger couch on the same rank."
            offers.append(
                Amount("masse", staked + UNIT, most, UNIT, hint=hint, target=stake, thin=True)
            )
        return offers

    def prompt(self, t: Table) -> str:
        return f"Your {RANK_NAMES[self.on]} has won. Take the winnings, or let them ride?"

    def refusal(self, t: "Table[Basset]", attempt: Attempt) -> str | None:
        if attempt.verb == "paroli":
            if attempt.words and not t.game.options.move_paroli:
                return "Under these house rules a paroli stays on its rank."
            return "A paroli needs a rank with cards left, and no other bet of yours on it."
        if attempt.verb == "masse" and all(offer.verb != "masse" for offer in self.offers(t)):
            return "A masse follows a first win only, and needs cards left and room to stake more."
        return None

    def act(self, t: "Table[Basset]", move: Move) -> None:
        seat, stakes, couches = self.seat, STAKE[self.seat], COUCH[self.seat]
        if move.verb == "paroli":
            wins = t[couches[self.on]].wins
            t[couches[move.value]] = Couch(wins=wins)
            t.pay(stakes[self.on], stakes[move.value], t[stakes[self.on]])
            step = STEPS[wins].capitalize()
            t.say(f"@{seat} let it all ride on the {RANK_NAMES[move.value]}.", call=step)
            return
        collect(t, seat, self.on)
        if move.verb == "masse":
            place(t, stakes[self.on], move.amount)
            t[couches[self.on]] = Couch()
            t.say(f"@{seat} raised the couch to {move.amount}.", call="Masse")
