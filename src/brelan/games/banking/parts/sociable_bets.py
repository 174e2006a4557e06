"""Betting in sociable Blackjack: a stake on the first card, and the dealer's double."""

from collections.abc import Sequence

from brelan.games.banking.parts.sociable import BET, BlackjackTable, settle
from brelan.kernel import CHIPS, Amount, Ask, Choice, Move, Offer, Script, Table
from brelan.mechanics.banks import place
from brelan.mechanics.chips import DEALT_IN


class PlaceBet(Ask, frozen=True):
    question = "You have seen your first card. Place your bet."

    def offers(self, t: BlackjackTable) -> Sequence[Offer]:
        most = min(t.game.options.limit, t[CHIPS[self.seat]])
        return (Amount("bet", 1, most, target=BET[self.seat][0], thin=True),)

    def act(self, t: Table, move: Move) -> None:
        place(t, BET[self.seat][0], move.amount)
        t.say(f"@{self.seat} bet {move.amount}.")


class DoubleAll(Ask, frozen=True):
    question = "You have seen your first card. Double all the bets?"

    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("deal", label="Deal on"), Choice("double", label="Double all bets")

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "deal":
            return None
        t.announce(self.seat, "double all", says=f"@{self.seat} doubled all bets.", call="Double!")
        return tuple(map(AnswerDouble, t[DEALT_IN][:-1]))


class AnswerDouble(Ask, frozen=True):
    question = "The dealer has doubled. Accept, redouble, or give up your bet."

    def offers(self, t: Table) -> Sequence[Offer]:
        bet, chips = t[BET[self.seat][0]], t[CHIPS[self.seat]]
        offers = [Choice("accept", label=f"Play for {bet + min(bet, chips)}")]
        if chips >= 3 * bet:
            offers.append(Choice("redouble", label=f"Redouble to {4 * bet}"))
        return (*offers, Choice("give up", label=f"Give up {bet}"))

    def act(self, t: BlackjackTable, move: Move) -> None:
        seat, bet = self.seat, BET[self.seat][0]
        if move.verb == "give up":
            lost = settle(t, seat, 0, -1, "Gave up")
            t.say(f"@{seat} gave up {lost}.", call="I give up")
        elif move.verb == "redouble":
            place(t, bet, 3 * t[bet])
            t.say(f"@{seat} redoubled to {t[bet]}.", call="Redouble!")
        else:
            place(t, bet, min(t[bet], t[CHIPS[seat]]))
            t.say(f"@{seat} played on for {t[bet]}.")
