"""Playing a hand of sociable Blackjack, as a player and as the dealer."""

from collections.abc import Sequence

from brelan.games.banking.parts.pips import hard_total, pips, total, total_in_words
from brelan.games.banking.parts.sociable import (
    BET,
    DOWN,
    FATE,
    HANDS,
    UP,
    BlackjackTable,
    cards_left,
    cards_of,
    claim_deal,
    deal_card,
    long_hand_payoff,
    pay_natural,
    pay_off,
    public_test,
    settle,
    standing,
    three_card_payoff,
)
from brelan.kernel import CHIPS, Ask, Attempt, Cards, Choice, Move, Offer, Script, Table, listing
from brelan.kernel.cards import rank
from brelan.mechanics.banks import place


def _is_bust(cards: Cards) -> bool:
    return hard_total(cards) > 21


class PlayHand(Ask, frozen=True):
    """Asked even on 21, since skipping the seat would reveal its down card."""

    hand: int

    def offers(self, t: BlackjackTable) -> Sequence[Offer] | None:
        seat, hand, options = self.seat, self.hand, t.game.options
        if t[FATE[seat][hand]]:
            return None
        cards, bet = cards_of(t, seat, hand), t[BET[seat][hand]]
        offers = [Choice("hit")] if cards_left(t) else []
        if options.payoffs and len(cards) >= 5:
            return (*offers, Choice("claim", label=f"Claim {bet * long_hand_payoff(len(cards))}"))
        offers.append(Choice("stand"))
        if len(cards) == 2 and t[CHIPS[seat]] >= bet and cards_left(t):
            if hard_total(cards) in options.double_on:
                offers.append(Choice("double", label="Double down", hint="One card, face down."))
            pair = rank(cards[0]) == rank(cards[1]) and cards_left(t) >= 2
            if pair and (options.resplit or t[HANDS[seat]] == 1):
                offers.append(Choice("split", hint="Play the pair as two hands."))
        return offers

    def prompt(self, t: BlackjackTable) -> str:
        cards = cards_of(t, self.seat, self.hand)
        which = f" in hand {self.hand + 1}" if t[HANDS[self.seat]] > 1 else ""
        return f"You have {total_in_words(cards).lower()}{which}. Get near 21, but not over."

    def refusal(self, t: BlackjackTable, attempt: Attempt) -> str | None:
        totals = listing(t.game.options.double_on or ["nothing"], "or")
        return {
            "split": "You may split only two first cards of one rank, with chips for a second bet.",
            "double": f"You may double only on two cards totalling {totals}, with chips for it.",
            "stand": "With five cards or more, claim your payoff or hit again.",
            "hit": "No card is left to deal, so the hand stands as it is.",
            "claim": "Only five cards or more can be claimed, and only with payoffs on.",
        }.get(attempt.verb)

    def act(self, t: BlackjackTable, move: Move) -> Script:
        seat, hand = self.seat, self.hand
        match move.verb:
            case "hit":
                return self._hit(t)
            case "split":
                return self._split(t)
            case "double":
                nine = hard_total(cards_of(t, seat, hand)) == 9
                place(t, BET[seat][hand], t[BET[seat][hand]])
                t.announce(seat, "double down", says=f"@{seat} doubled down.", call="Double down")
                _change_down_card(t, seat, hand)
                return (DoubledOnNine(seat, hand),) if nine else None
            case "claim":
                held = len(cards_of(t, seat, hand))
                pay_off(t, seat, hand, long_hand_payoff(held), f"{held} cards")
            case _:
                t.say(f"@{seat} stood.", call="Stand")
        return None

    def _hit(self, t: BlackjackTable) -> Script:
        seat, hand = self.seat, self.hand
        deal_card(t, UP[seat][hand])
        t.say(f"@{seat} drew {t.signs(t[UP[seat][hand]][-1])}.")
        if public_test(t, seat, hand, _is_bust):
            lost = settle(t, seat, hand, -1, "Bust")
            t.say(f"@{seat} went bust, and lost {lost}.", call="Bust")
        elif t.game.options.payoffs and public_test(t, seat, hand, three_card_payoff):
            times = three_card_payoff(cards_of(t, seat, hand))
            pay_off(t, seat, hand, times, "6-7-8" if times == 2 else "7-7-7")
        return (self,)

    def _split(self, t: BlackjackTable) -> Script:
        seat, first, second = self.seat, self.hand, t[HANDS[self.seat]]
        t[HANDS[seat]] += 1
        t.move_all(UP[seat][first], UP[seat][second])
        t.move_all(DOWN[seat][first], UP[seat][first])
        place(t, BET[seat][second], t[BET[seat][first]])
        t.say(f"@{seat} split a pair.", call="Split")
        for hand in (first, second):
            deal_card(t, DOWN[seat][hand])
        for hand in (first, second):
            if pay_natural(t, seat, hand) and t.game.options.split_wins_deal:
                claim_deal(t, seat)
        return self, PlayHand(seat, second)


def _change_down_card(t: Table, seat: int, hand: int) -> None:
    t.move_all(DOWN[seat][hand], UP[seat][hand])
    deal_card(t, DOWN[seat][hand])


class DoubledOnNine(Ask, frozen=True):
    """Asked whatever the down card is, since asking only on a two would reveal it."""

    hand: int
    question = "Having doubled on 9, you may show a two and take one more card."

    def offers(self, t: Table) -> Sequence[Offer]:
        if pips(t[DOWN[self.seat][self.hand]][0]) == 2 and cards_left(t):
            return Choice("hit", label="Show the two and draw"), Choice("stand")
        return (Choice("stand"),)

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "hit":
            _change_down_card(t, self.seat, self.hand)
            t.say(f"@{self.seat} showed a two, and took another card.")


class DealerDraws(Ask, frozen=True):
    def offers(self, t: BlackjackTable) -> Sequence[Offer] | None:
        if not standing(t):
            return None
        return (Choice("hit"), Choice("stand")) if cards_left(t) else (Choice("stand"),)

    def prompt(self, t: Table) -> str:
        held = total_in_words(cards_of(t, self.seat)).lower()
        return f"You have {held}. Draw as you like: you win ties."

    def act(self, t: BlackjackTable, move: Move) -> Script:
        if move.verb == "hit":
            deal_card(t, UP[self.seat][0])
            t.say(f"@{self.seat} drew {t.signs(t[UP[self.seat][0]][-1])}.")
            if not public_test(t, self.seat, 0, _is_bust):
                return (self,)
        return (_showdown,)


def _showdown(t: Table) -> None:
    t.reveal(DOWN[t.dealer][0])
    mine = total(cards_of(t, t.dealer))
    if mine > 21:
        t[FATE[t.dealer][0]] = "Bust"
        t.say(f"@{t.dealer} went bust on {mine}, and paid every hand standing.", call="Bust")
    else:
        t.say(f"@{t.dealer} stood on {mine}.", call=f"Paying {mine + 1}" if mine < 21 else "21")
    for seat, hand in standing(t):
        if mine > 21:
            settle(t, seat, hand, 1, "Won")
            continue
        t.reveal(DOWN[seat][hand])
        his = total(cards_of(t, seat, hand))
        fate = "Won" if his > mine else "Lost" if his < mine else "Lost the tie"
        amount = settle(t, seat, hand, 1 if his > mine else -1, fate)
        t.say(f"@{seat} {'won' if his > mine else 'lost'} {amount} with {his}.")
