"""Banker and Broker: stake on a pile, and hope that its bottom card beats the banker's."""

from collections.abc import Sequence

from brelan.kernel import (
    CHIPS,
    EVERYONE,
    STOCK,
    Account,
    Amount,
    Ask,
    Attempt,
    ChipOptions,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    Var,
    Zone,
)
from brelan.kernel.cards import rank
from brelan.mechanics.banks import BankingGame, first_able, pay_out, place
from brelan.mechanics.chips import able_to_pay
from brelan.scene import Notes

# Piles are numbered from 1, as the players call them.
PILE = Zone("pile", "board", "pile", group="pile")
TURNED = Zone("turned", "board", "pile", seen=EVERYONE, group="pile", layer=1)
STAKE = Account("stake", "stake")  # By seat, then by pile.
PILES = Var[Sequence[int]]("piles", (), seen=EVERYONE)
BANKERS = Var[int | None]("bankers-pile", None, seen=EVERYONE)


def vacant(t: Table) -> list[int]:
    return [pile for pile in t[PILES] if not any(t[STAKE[seat][pile]] for seat in t.seats())]


def beats(card: int, bankers: int) -> bool:
    return rank(card) > rank(bankers)


class BankerAndBroker(BankingGame[ChipOptions]):
    id = "banker-and-broker"
    name = "Banker and Broker"
    summary = "Pick a pile, any pile: its bottom card has only to beat the banker's."
    other_names = ("Blind Hookey", "Dutch Bank", "Honest John")
    seats = range(2, 13)
    usual_seats = 4
    option_type = ChipOptions
    dealer_title = "Banker"

    def deal(self, t: Table) -> Script:
        return (Cut(t.dealer), *map(Stake, able_to_pay(t, 1)[:-1]), self.find_bankers, self.show)

    def find_bankers(self, t: Table) -> Script:
        if len(left := vacant(t)) > 1:
            return (TakePile(t.dealer),)
        t[BANKERS] = left[0]
        return None

    def turn_up(self, t: Table, pile: int, name: str) -> int:
        card = t[PILE[pile]][0]
        t.move(card, PILE[pile], TURNED[pile], says=f"{name} showed {{cards}}.")
        t.move_all(PILE[pile], STOCK)
        return card

    def show(self, t: Table) -> None:
        mine = t[BANKERS]
        assert mine is not None
        bankers = self.turn_up(t, mine, f"@{t.dealer}'s pile, number {mine},")
        for pile in t[PILES]:
            if pile == mine:
                continue
            wins = beats(self.turn_up(t, pile, f"Pile {pile}"), bankers)
            for seat in t.seats():
                if staked := t[STAKE[seat][pile]]:
                    won = staked if wins else -staked
                    pay_out(t, STAKE[seat][pile], CHIPS[t.dealer], won, f"Pile {pile}")
                    t.say(f"@{seat} {'won' if wins else 'lost'} {staked}.")

    def next_dealer(self, t: Table) -> int:
        return first_able(t, t.eldest, 1)

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("Ties", "Banker wins")
        mine = t[BANKERS]
        for pile in t[PILES]:
            turned = t[TURNED[pile]]
            zone = TURNED[pile] if turned else PILE[pile]
            if pile == mine:
                notes.zone(zone, note="Banker's", tone="gold")
            elif mine and turned and beats(turned[0], t[TURNED[mine]][0]):
                notes.zone(zone, note="Wins", tone="green")
            else:
                notes.zone(zone, note="Loses" if turned else "", tone="red" if turned else "")
            notes.spot(f"Pile {pile}", (STAKE[seat][pile] for seat in t.seats(0)), zone=zone)


class Cut(Ask, frozen=True):
    question = "You are the banker. Cut the pack into how many piles?"

    def offers(self, t: Table) -> Sequence[Offer]:
        return [Choice("cut", str(piles), piles, f"{piles} piles") for piles in (4, 5, 6)]

    def act(self, t: Table, move: Move) -> None:
        t[PILES] = range(1, move.value + 1)
        t.say(f"@{self.seat} cut the pack into {move.value} piles.")
        # The bottom cards go down first, so that a stacked deck names them.
        t.deal(STOCK, [PILE[pile] for pile in t[PILES]])
        for to_fill, pile in zip(reversed(t[PILES]), t[PILES], strict=True):
            t.draw(STOCK, PILE[pile], len(t[STOCK]) // to_fill)


class Stake(Ask, frozen=True):
    question = "Stake on any piles. You win even money where the bottom card beats the banker's."

    def offers(self, t: Table) -> Sequence[Offer] | None:
        chips, stakes, left = t[CHIPS[self.seat]], STAKE[self.seat], vacant(t)
        piles = [pile for pile in t[PILES] if chips and not t[stakes[pile]] and left != [pile]]
        offers = [
            Amount("stake", 1, chips, 1, f"on {n}", n, f"Pile {n}:", target=stakes[n], thin=True)
            for n in piles
        ]
        staked = any(t[stakes[pile]] for pile in t[PILES])
        done = Choice("done", label="No more stakes" if staked else "No stake")
        return (*offers, done) if offers else None

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        for pile in t[PILES]:
            if attempt.words[1:] == ("on", str(pile)):
                if vacant(t) == [pile]:
                    return "The last vacant pile is the banker's."
                if t[STAKE[self.seat][pile]]:
                    return "You have staked on that pile already."
        return None

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "done":
            return None
        place(t, STAKE[self.seat][move.value], move.amount)
        t.say(f"@{self.seat} staked {move.amount} on pile {move.value}.")
        return (self,)


class TakePile(Ask, frozen=True):
    question = "Take one of the vacant piles as your own."

    def offers(self, t: Table) -> Sequence[Offer]:
        return [Choice("take", str(n), n, f"Pile {n}", target=PILE[n]) for n in vacant(t)]

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return "The banker takes a pile with no stake on it." if attempt.verb == "take" else None

    def act(self, t: Table, move: Move) -> None:
        t[BANKERS] = move.value
