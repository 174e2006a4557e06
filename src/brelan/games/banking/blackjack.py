"""Blackjack, the sociable game."""

from collections.abc import Sequence
from typing import Annotated, Literal

from brelan.games.banking._pips import hard_total, is_natural, pips, total, total_in_words
from brelan.games.banking._sociable import (
    BET,
    DOWN,
    FATE,
    HANDS,
    UP,
    ask_aloud,
    burn,
    cards_left,
    cards_of,
    deal_card,
)
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    STOCK,
    About,
    Amount,
    Ask,
    Attempt,
    Cards,
    ChipOptions,
    Choice,
    Game,
    Move,
    Notes,
    Offer,
    Script,
    Table,
    Var,
    do,
    listing,
)
from brelan.kernel.cards import low_rank, rank
from brelan.mechanics.auction import Lot, auction
from brelan.mechanics.banks import clear_table, first_able, pay_out, place
from brelan.mechanics.chips import DEALT_IN, able_to_pay, note_sitting_out

SHUFFLED_BY = Var[int | None]("shuffled-by", None, seen=EVERYONE, keep=True)
HEIR = Var[int | None]("heir", None, seen=EVERYONE)  # Has won the next deal with a natural.


class BlackjackOptions(ChipOptions, frozen=True, kw_only=True):
    limit: Annotated[int, About("The highest bet.", 1)] = 10
    double_on: Annotated[tuple[int, ...], About("Totals that may double down.", 9, 11)] = (11,)
    resplit: Annotated[bool, About("A split hand may be split again.")] = False
    payoffs: Annotated[bool, About("Five cards, 6-7-8 and 7-7-7 are paid at once.")] = True
    deal_passes: Annotated[
        Literal["natural", "rotate"], About("The deal goes to a natural, or left after each hand.")
    ] = "natural"


def _is_bust(cards: Cards) -> bool:
    return hard_total(cards) > 21


def _three_card_payoff(cards: Cards) -> int:
    ranks = sorted(map(rank, cards))
    return 2 if ranks == [6, 7, 8] else 3 if ranks == [7, 7, 7] else 0


class Blackjack(Game[BlackjackOptions]):
    id = "blackjack"
    name = "Blackjack"
    summary = "The kitchen-table game: a player holds the bank, draws as he likes, and wins ties."
    seats = range(2, 13)
    usual_seats = 4
    option_type = BlackjackOptions
    counts = "chips"
    template = "bank"
    deal_title = "Hand"

    @property
    def rotates(self) -> bool:
        return self.options.deal_passes == "rotate"

    def begin(self, t: Table) -> None:
        cutting = [] if t.stacked else list(t.seats(0))
        while len(cutting) > 1:
            t.gather()
            t.shuffle()
            cuts = dict(zip(cutting, t[STOCK], strict=False))
            t.say(listing(f"@{seat} cut {t.signs(card)}" for seat, card in cuts.items()) + ".")
            cutting = [s for s in cuts if low_rank(cuts[s]) == min(map(low_rank, cuts.values()))]
            t.dealer = cutting[0]

    def shuffle(self, t: Table) -> Script:
        if self.rotates:
            return super().shuffle(t)
        self.shuffle_if_new(t)
        return None if t.stacked and not t.deals_played else (BetweenHands(t.dealer),)

    def shuffle_if_new(self, t: Table) -> None:
        if t[SHUFFLED_BY] != t.dealer:
            t[SHUFFLED_BY] = t.dealer
            t.gather()
            t.shuffle()
            burn(t)

    def deal(self, t: Table) -> Script:
        t[DEALT_IN] = able_to_pay(t, 1)
        punters = t[DEALT_IN][:-1]
        return (
            do(self.deal_round, face_up=False),
            *map(PlaceBet, punters),
            DoubleAll(t.dealer),
            do(self.deal_round, face_up=True),
            self.naturals,
            *(PlayHand(seat, 0) for seat in punters),
            DealerDraws(t.dealer),
        )

    def deal_round(self, t: Table, face_up: bool) -> None:
        for seat in t[DEALT_IN]:
            if not t[FATE[seat][0]]:
                t[HANDS[seat]] = 1
                deal_card(t, (UP if face_up else DOWN)[seat][0])

    def standing(self, t: Table) -> list[tuple[int, int]]:
        """The players' hands that are not yet settled."""
        hands = ((seat, n) for seat in t[DEALT_IN][:-1] for n in range(t[HANDS[seat]]))
        return [(seat, n) for seat, n in hands if not t[FATE[seat][n]]]

    def settle(self, t: Table, seat: int, hand: int, times: int, fate: str) -> int:
        """Pay a hand so many times its bet, or collect if negative. Returns the amount."""
        amount = times * t[BET[seat][hand]]
        t[FATE[seat][hand]] = fate
        pay_out(t, BET[seat][hand], CHIPS[t.dealer], amount, f"@{seat}: {fate.lower()}")
        return abs(amount)

    def naturals(self, t: Table) -> None:
        if not (hands := self.standing(t)):
            return
        if beaten := ask_aloud(t, t.dealer, 0, is_natural):
            t.reveal(DOWN[t.dealer][0])
            t.say(
                f"@{t.dealer} had a natural, which collects double from every hand without one.",
                moment="Dealer's natural",
            )
        for seat, _ in hands:
            if not beaten:
                if self.pay_natural(t, seat, 0) and t[HEIR] is None and not self.rotates:
                    t[HEIR] = seat
                    t.say(f"The natural won @{seat} the deal.")
            elif ask_aloud(t, seat, 0, is_natural):
                t.reveal(DOWN[seat][0])
                self.settle(t, seat, 0, -1, "Natural, tied")
            else:
                self.settle(t, seat, 0, -2, "Lost to a natural")

    def pay_natural(self, t: Table, seat: int, hand: int) -> bool:
        if natural := ask_aloud(t, seat, hand, is_natural):
            self.pay_off(t, seat, hand, 2, "Natural")
        return natural

    def pay_off(self, t: Table, seat: int, hand: int, times: int, name: str) -> None:
        t.reveal(DOWN[seat][hand])
        won = self.settle(t, seat, hand, times, name)
        cards = t.signs(cards_of(t, seat, hand))
        t.say(f"@{seat} showed {cards} and won {won}: {times} times the bet.", moment=f"{name}!")

    def showdown(self, t: Table) -> None:
        t.reveal(DOWN[t.dealer][0])
        mine = total(cards_of(t, t.dealer))
        if mine > 21:
            t[FATE[t.dealer][0]] = "Bust"
            t.say(f"@{t.dealer} went bust on {mine}, and paid every hand standing.", call="Bust")
        else:
            t.say(f"@{t.dealer} stood on {mine}.", call=f"Paying {mine + 1}" if mine < 21 else "21")
        for seat, hand in self.standing(t):
            if mine > 21:
                self.settle(t, seat, hand, 1, "Won")
                continue
            t.reveal(DOWN[seat][hand])
            his = total(cards_of(t, seat, hand))
            fate = "Won" if his > mine else "Lost" if his < mine else "Lost the tie"
            amount = self.settle(t, seat, hand, 1 if his > mine else -1, fate)
            t.say(f"@{seat} {'won' if his > mine else 'lost'} {amount} with {his}.")

    def clear(self, t: Table) -> None:
        clear_table(t)

    def next_dealer(self, t: Table) -> int:
        heir = t.eldest if self.rotates else t[HEIR]
        return first_able(t, t.dealer if heir is None else heir, 1)

    def is_decided(self, t: Table) -> bool:
        return len(able_to_pay(t, 1)) < 2

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(STOCK, "Pack")
        notes.fact("Limit", self.options.limit)
        notes.fact("Ties", "Dealer wins")
        note_sitting_out(t, notes)
        for seat in t[DEALT_IN]:
            for hand in range(t[HANDS[seat]]):
                fate = t[FATE[seat][hand]]
                words = filter(None, (total_in_words(cards_of(t, seat, hand)), fate))
                lost = fate.startswith(("Lost", "Bust", "Gave", "Natural,"))
                tone: Literal["", "red", "green"] = "red" if lost else "green" if fate else ""
                notes.zone(DOWN[seat][hand], note=" · ".join(words), tone=tone)


class BetweenHands(Ask, frozen=True):
    question = "You hold the bank. Deal the next hand, or put the deal up for auction."

    def offers(self, t: Table) -> Sequence[Offer]:
        offers = [Choice("deal"), Choice("auction", hint="You may refuse the best bid.")]
        if len(t[STOCK]) < 4 * len(able_to_pay(t, 1)):
            offers.append(Choice("reshuffle", label="Reshuffle and deal"))
        return offers

    def act(self, t: Table[Blackjack], move: Move) -> Script:
        if move.verb == "auction":
            t.say(f"@{self.seat} put the deal up for auction.", call="Who'll buy the deal?")
            # A buyer must keep a chip, or he could not bank.
            lot = Lot("the deal", _sold_deal, self.seat, reserve=1)
            return auction(t, lot, t.seats()[:-1])
        if move.verb == "reshuffle":
            t[SHUFFLED_BY] = None
            t.say(f"@{self.seat} shuffled the whole pack.")
            t.game.shuffle_if_new(t)
        return None


def _sold_deal(t: Table[Blackjack], buyer: int, price: int) -> None:
    t.dealer = buyer
    t.game.shuffle_if_new(t)


class PlaceBet(Ask, frozen=True):
    question = "You have seen your first card. Place your bet."

    def offers(self, t: Table[Blackjack]) -> Sequence[Offer]:
        most = min(t.game.options.limit, t[CHIPS[self.seat]])
        return (Amount("bet", 1, most, target=BET[self.seat][0]),)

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
        t.say(f"@{self.seat} doubled all bets.", call="Double!")
        return tuple(map(AnswerDouble, t[DEALT_IN][:-1]))


class AnswerDouble(Ask, frozen=True):
    question = "The dealer has doubled. Accept, redouble, or give up your bet."

    def offers(self, t: Table) -> Sequence[Offer]:
        bet, chips = t[BET[self.seat][0]], t[CHIPS[self.seat]]
        offers = [Choice("accept", label=f"Play for {bet + min(bet, chips)}")]
        if chips >= 3 * bet:
            offers.append(Choice("redouble", label=f"Redouble to {4 * bet}"))
        return (*offers, Choice("give up", label=f"Give up {bet}"))

    def act(self, t: Table[Blackjack], move: Move) -> None:
        seat, bet = self.seat, BET[self.seat][0]
        if move.verb == "give up":
            lost = t.game.settle(t, seat, 0, -1, "Gave up")
            t.say(f"@{seat} gave up {lost}.", call="I give up")
        elif move.verb == "redouble":
            place(t, bet, 3 * t[bet])
            t.say(f"@{seat} redoubled to {t[bet]}.", call="Redouble!")
        else:
            place(t, bet, min(t[bet], t[CHIPS[seat]]))
            t.say(f"@{seat} played on for {t[bet]}.")


class PlayHand(Ask, frozen=True):
    """Asked even on 21, which the down card may be hiding."""

    hand: int

    def offers(self, t: Table[Blackjack]) -> Sequence[Offer] | None:
        seat, hand, options = self.seat, self.hand, t.game.options
        if t[FATE[seat][hand]]:
            return None
        cards, bet = cards_of(t, seat, hand), t[BET[seat][hand]]
        offers = [Choice("hit")] if cards_left(t) else []
        if options.payoffs and len(cards) >= 5:
            return (*offers, Choice("claim", label=f"Claim {bet * 2 ** (len(cards) - 4)}"))
        offers.append(Choice("stand"))
        if len(cards) == 2 and t[CHIPS[seat]] >= bet and cards_left(t) >= 2:
            if hard_total(cards) in options.double_on:
                offers.append(Choice("double", label="Double down", hint="One card, face down."))
            if rank(cards[0]) == rank(cards[1]) and (options.resplit or t[HANDS[seat]] == 1):
                offers.append(Choice("split", hint="Play the pair as two hands."))
        return offers

    def prompt(self, t: Table[Blackjack]) -> str:
        cards = cards_of(t, self.seat, self.hand)
        which = f" in hand {self.hand + 1}" if t[HANDS[self.seat]] > 1 else ""
        return f"You have {total_in_words(cards).lower()}{which}."

    def refusal(self, t: Table[Blackjack], attempt: Attempt) -> str | None:
        totals = listing(t.game.options.double_on or ["nothing"], "or")
        return {
            "split": "You may split only two first cards of one rank, with chips for a second bet.",
            "double": f"You may double only on two cards totalling {totals}, with the chips for it.",
            "claim": "Only five cards or more can be claimed, and only with payoffs on.",
        }.get(attempt.verb)

    def act(self, t: Table[Blackjack], move: Move) -> Script:
        seat, hand = self.seat, self.hand
        match move.verb:
            case "hit":
                return self._hit(t)
            case "split":
                return self._split(t)
            case "double":
                nine = hard_total(cards_of(t, seat, hand)) == 9
                place(t, BET[seat][hand], t[BET[seat][hand]])
                t.say(f"@{seat} doubled down.", call="Double down")
                _change_down_card(t, seat, hand)
                return (DoubledOnNine(seat, hand),) if nine else None
            case "claim":
                held = len(cards_of(t, seat, hand))
                t.game.pay_off(t, seat, hand, 2 ** (held - 4), f"{held} cards")
            case _:
                t.say(f"@{seat} stood.", call="Stand")
        return None

    def _hit(self, t: Table[Blackjack]) -> Script:
        seat, hand = self.seat, self.hand
        deal_card(t, UP[seat][hand])
        t.say(f"@{seat} drew {t.signs(t[UP[seat][hand]][-1])}.")
        if ask_aloud(t, seat, hand, _is_bust):
            lost = t.game.settle(t, seat, hand, -1, "Bust")
            t.say(f"@{seat} went bust, and lost {lost}.", call="Bust")
        elif t.game.options.payoffs and ask_aloud(t, seat, hand, _three_card_payoff):
            times = _three_card_payoff(cards_of(t, seat, hand))
            t.game.pay_off(t, seat, hand, times, "6-7-8" if times == 2 else "7-7-7")
        return (self,)

    def _split(self, t: Table[Blackjack]) -> Script:
        seat, first, second = self.seat, self.hand, t[HANDS[self.seat]]
        t[HANDS[seat]] += 1
        t.move_all(UP[seat][first], UP[seat][second])
        t.move_all(DOWN[seat][first], UP[seat][first])
        place(t, BET[seat][second], t[BET[seat][first]])
        t.say(f"@{seat} split a pair.", call="Split")
        for hand in (first, second):
            deal_card(t, DOWN[seat][hand])
        for hand in (first, second):
            t.game.pay_natural(t, seat, hand)
        return self, PlayHand(seat, second)


def _change_down_card(t: Table, seat: int, hand: int) -> None:
    t.move_all(DOWN[seat][hand], UP[seat][hand])
    deal_card(t, DOWN[seat][hand])


class DoubledOnNine(Ask, frozen=True):
    """Asked whatever the card, or the question would give a two away."""

    hand: int
    question = "Having doubled on 9, you may show a two and take one more card."

    def offers(self, t: Table) -> Sequence[Offer]:
        if pips(t[DOWN[self.seat][self.hand]][0]) == 2:
            return Choice("hit", label="Show the two and draw"), Choice("stand")
        return (Choice("stand"),)

    def act(self, t: Table, move: Move) -> None:
        if move.verb == "hit":
            _change_down_card(t, self.seat, self.hand)
            t.say(f"@{self.seat} showed a two, and took another card.")


class DealerDraws(Ask, frozen=True):
    def offers(self, t: Table[Blackjack]) -> Sequence[Offer] | None:
        if not t.game.standing(t):
            return None
        return (Choice("hit"), Choice("stand")) if cards_left(t) else (Choice("stand"),)

    def prompt(self, t: Table) -> str:
        held = total_in_words(cards_of(t, self.seat)).lower()
        return f"You have {held}. Draw as you like: you win ties."

    def act(self, t: Table[Blackjack], move: Move) -> Script:
        if move.verb == "hit":
            deal_card(t, UP[self.seat][0])
            t.say(f"@{self.seat} drew {t.signs(t[UP[self.seat][0]][-1])}.")
            if not ask_aloud(t, self.seat, 0, _is_bust):
                return (self,)
        return (t.game.showdown,)
