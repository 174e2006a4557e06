"""Baccardo: prices and bets by each horse's true chance, and the search once the race is on."""

from collections.abc import Sequence
from functools import cached_property
from math import exp

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.form import Form
from brelan.bots.banking.expert.ratings import Reckoner, best, rated, unrated
from brelan.bots.banking.steady.baccardo import may_know_the_race
from brelan.bots.banking.steady.stakes import purse
from brelan.bots.expert import register_expert
from brelan.games.banking.baccardo import Baccardo, Object
from brelan.games.banking.parts.book import (
    BOOK,
    POOL,
    Back,
    FirmPrice,
    KeepBusiness,
    NameTipster,
    ShowHorse,
    price,
)
from brelan.games.banking.parts.exchange import Exchange, PutBack
from brelan.games.banking.parts.horses import Horse, horse_of
from brelan.kernel import Ask, Move, Table
from brelan.mechanics.auction import AcceptBid, Bid

_UNIT = "chips from this bet"
_MOST_STAKE = 0.05  # Of the purse.
# A casual punter takes half the prices that return this much of a stake, and few that return less.
_TEMPTING, _SPREAD = 0.7, 0.025
_FLUTTER = 0.75  # It has sat down to play, so it takes one price that returns this much.
_MOST_ASKED = 3  # Horses, of a bookie who has given nothing away.
_POOL_LOST = 0.5  # A pool that is carried over may still come to the same bookie.
_TIPSTERS_WORTH = 0.5
_BOOKIES_GAIN = 0.9  # In a race, over a punter's, for each player at the table.


@register_expert(Baccardo)
class Racing(Reckoner[Baccardo]):
    max_samples = 200

    @cached_property
    def form(self) -> Form:
        ask = self.view.ask
        return Form.of(self.view, ask.punter if isinstance(ask, FirmPrice) else self.seat)

    def advise(self) -> Advice:
        t, legal = self.view.table, self.view.legal_moves()
        match ask := self.view.ask:
            case KeepBusiness():
                return unrated(self.named("keep"), "The bookie takes most pools, so carry on.")
            case Exchange():
                if "auction" in legal:
                    reason = "The Tipster seldom gains a chip, so it is worth hearing a bid."
                    return unrated(self.named("auction"), reason)
                reason = (
                    "The bookie prices a horse by its chance, so a new card is not worth a chip."
                )
                return unrated(self.named("done"), reason)
            case PutBack():
                return unrated(self.steady(), "It is the card that your horses can best spare.")
            case ShowHorse():
                return self.show(ask)
            case FirmPrice(punter=punter) if may_know_the_race(t, punter):
                reason = "So many cards were exchanged that this punter may know the result."
                return unrated(self.named("price"), reason)
            case FirmPrice():
                return self.lay(ask)
            case Back():
                return self.back(ask)
            case NameTipster():
                known = max(t[BOOK][-1].horse)
                chances = {move: self.form.wins(horse_of(known, move.value)) for move in legal}
                reason = "More of that card are unseen than of any other, or as many."
                return rated(best(chances), chances, reason, "chance of coming first")
            case Bid() | AcceptBid() if ask.lot.seller != t.dealer:
                move = (
                    self.named("sell") if isinstance(ask, AcceptBid) else self.bid(_TIPSTERS_WORTH)
                )
                return unrated(
                    move, "The bookie prices the Tipster in, so it is hardly worth a chip."
                )
            case Object(seat) if not any(bet.seat == seat for bet in t[BOOK]):
                return unrated(self.named("pass"), "You have no bet, so nothing to gain by it.")
        return self.search()

    def show(self, ask: ShowHorse) -> Advice:
        form, (*shows, done) = self.form, self.view.legal_moves()
        chances = {move: form.wins(form.horse(move.value)) for move in shows}
        if not any(chances.values()):
            return unrated(done, "No horse that you have left can win.")
        generous = any(form.returns(b.horse, b.odds)[0] > 1 for b in self.view.table[BOOK])
        if len(ask.priced) >= _MOST_ASKED and not generous:
            return unrated(done, "You have tried your best horses, and found no bargain.")
        which = "the likeliest horse that you have left" if ask.priced else "your likeliest horse"
        return unrated(best(chances), f"It costs nothing to hear a price, and this is {which}.")

    def odds_against(self, horse: Horse) -> str:
        wins = self.form.wins(horse) * self.form.paid
        if not wins:
            return "This horse cannot win"
        return f"A fair price is about {price(max(1, round(1 / wins - 1)))}"

    def lay(self, ask: FirmPrice) -> Advice:
        t, form = self.view.table, self.form
        horse = form.horse(ask.cards)
        wins = form.wins(horse)
        pool = wins * t[POOL] * _POOL_LOST * all(bet.horse != horse for bet in t[BOOK])

        def worth(odds: int) -> float:
            returns = form.returns(horse, odds)
            if max(returns) > 1:  # Anyone would take it, to the limit.
                return ask.limit * (1 - max(returns)) - pool
            taken = 1 / (1 + exp((_TEMPTING - wins * (odds + 1)) / _SPREAD))
            return taken * (2 - sum(returns) - pool)

        legal = self.view.legal_moves()
        values = {move: worth(move.value) for move in legal if move.verb == "price"}
        # Of prices that come to the same, the longest is the civil one.
        move = max(values, key=lambda move: (round(values[move], 3), move.value))
        # Any bid may be refused, so an auction costs nothing.
        values |= {other: values[move] for other in legal if other.verb == "auction"}
        margin = form.returns(horse, move.value)[0] < 1
        then = "leaves you a margin and may still tempt" if margin else "is the best you can do"
        then = then if wins else "costs you nothing"
        reason = f"{self.odds_against(horse)}, so {price(move.value)} {then}."
        return rated(move, values, reason, _UNIT)

    def back(self, ask: Back) -> Advice:
        t, form = self.view.table, self.form
        horse = form.horse(ask.cards)
        wins, placed = form.wins(horse), form.placed(horse)
        edges = [each - 1 for each in form.returns(horse, ask.odds)]
        mine = [bet for bet in t[BOOK] if bet.seat == self.seat and bet.horse != horse]
        # A backed winner keeps the pool from the bookie, and a second good bet takes it.
        denied = wins / self.game.players * all(bet.horse != horse for bet in t[BOOK])
        doubles = (
            wins * sum(form.placed(b.horse) - form.wins(b.horse) for b in mine if b.place),
            (placed - wins) * sum(form.wins(b.horse) for b in mine if b.win),
        )

        def worth(move: Move) -> float:
            ways = zip(move.value or (), edges, doubles, strict=False)
            gains = [move.amount * edge + double * t[POOL] for way, edge, double in ways if way]
            return sum(gains) + denied * t[POOL] * bool(gains)

        most = max(1, round(purse(self.view) * _MOST_STAKE))
        modest = [move for move in self.view.legal_moves() if move.amount <= most]
        values = {move: worth(move) for move in self.with_also(modest)}
        move = best({move: values[move] for move in modest})
        has_bet = any(bet.seat == self.seat for bet in t[BOOK])
        if move == "decline" and not has_bet and 1 + max(edges) >= _FLUTTER:
            move = best({move: values[move] for move in modest if move.amount == 1})
            then = "is near enough for one chip, to have a runner"
        elif move == "decline":
            then = "is not good enough" if edges[0] < -0.05 else "gains you nothing"
        else:
            then = "is a good price" if max(edges) > 0 else "will do, with the pool at stake"
        return rated(
            move, values, f"{self.odds_against(horse)}, so {price(ask.odds)} {then}.", _UNIT
        )

    # The search weighs objections, and the sale of the business.

    def candidates(self, steady: Move) -> Sequence[Move]:
        legal = self.view.legal_moves()
        return legal[0], legal[-1]

    def rollout_move(self, t: Table[Baccardo], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        self.spent += 5  # A move may turn many cards.
        if isinstance(ask, Bid):
            return legal[-1]
        return legal[0] if isinstance(ask, KeepBusiness | Object | AcceptBid) else None

    def worth(self, t: Table[Baccardo]) -> float:
        """The business outlasts the race, until a punter is dealt the Policeman."""
        game = self.game
        if not t.over or game.next_dealer(t) != self.seat:
            return super().worth(t)
        keeps = 1 - 5 * (game.players - 1) / len(game.pack)
        races = max(0, (game.deal_limit or 100) - t.deals_played)
        return super().worth(t) + _BOOKIES_GAIN * game.players * (1 - keeps**races) / (1 - keeps)

    def reason(self, move: Move) -> str:
        return {
            "object": "It is upheld half the time, and your bets would gain more than the fee.",
            "bid": "The book, the pool and the races to come are likely to be worth that much.",
            "sell": "The book and the races to come are not likely to bring so much.",
            "refuse": "The book and the races to come are likely to bring more than that.",
        }.get(move.verb) or (
            "An objection is not likely to gain you its fee."
            if isinstance(self.view.ask, Object)
            else "The business is not likely to bring in that much."
        )
