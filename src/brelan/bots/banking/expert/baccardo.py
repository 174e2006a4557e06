"""Baccardo: prices and bets by expected value; objections and auctions by the search."""

from collections.abc import Sequence
from functools import cached_property
from math import exp

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.race_model import RaceModel
from brelan.bots.banking.expert.ratings import AnalyticExpert, best, rated, unrated
from brelan.bots.banking.steady.baccardo import may_know_the_race
from brelan.bots.banking.steady.stakes import bankroll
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
from brelan.games.banking.parts.horses import HAND_SIZE, Horse, horse_of
from brelan.kernel import Ask, Move, Table
from brelan.mechanics.auction import AcceptBid, Bid

_UNIT = "chips from this bet"
_MOST_STAKE = 0.05  # Of the bankroll.
# A logistic model of whether a casual punter takes a price, by its expected return on a chip.
_TAKE_MIDPOINT, _TAKE_SCALE = 0.7, 0.025
_TOKEN_RETURN = 0.75  # To take part, it bets one chip a race at this expected return or better.
_MOST_ASKED = 3  # Horses shown to a bookie who has offered no bargain.
_POOL_LOST = 0.5  # The bookie's share of loss when a pool carries over, as he may yet win it.
_TIPSTER_VALUE = 0.5  # Chips.
_BOOKIES_GAIN = 0.9  # Chips a race more than a punter gains, for each player at the table.


@register_expert(Baccardo)
class BaccardoExpert(AnalyticExpert[Baccardo]):
    max_samples = 200

    @cached_property
    def model(self) -> RaceModel:
        ask = self.view.ask
        return RaceModel.of(self.view, ask.punter if isinstance(ask, FirmPrice) else self.seat)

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
                chances = {move: self.model.wins(horse_of(known, move.value)) for move in legal}
                reason = "More of that card are unseen than of any other, or as many."
                return rated(best(chances), chances, reason, "chance of coming first")
            case Bid() | AcceptBid() if ask.lot.seller != t.dealer:
                move = self.bid(_TIPSTER_VALUE) if isinstance(ask, Bid) else self.named("sell")
                reason = "The bookie prices the Tipster in, so it is hardly worth a chip."
                return unrated(move, reason)
            case Object(seat) if not any(bet.seat == seat for bet in t[BOOK]):
                return unrated(self.named("pass"), "You have no bet, so nothing to gain by it.")
        return self.search()

    def show(self, ask: ShowHorse) -> Advice:
        model, (*shows, done) = self.model, self.view.legal_moves()
        chances = {move: model.wins(model.horse(move.value)) for move in shows}
        if not any(chances.values()):
            return unrated(done, "No horse that you have left can win.")
        generous = any(model.returns(b.horse, b.odds)[0] > 1 for b in self.view.table[BOOK])
        if len(ask.priced) >= _MOST_ASKED and not generous:
            return unrated(done, "You have tried your best horses, and found no bargain.")
        which = "the likeliest horse that you have left" if ask.priced else "your likeliest horse"
        return unrated(best(chances), f"It costs nothing to hear a price, and this is {which}.")

    def odds_against(self, horse: Horse) -> str:
        wins = self.model.wins(horse) * self.model.paid
        if not wins:
            return "This horse cannot win"
        return f"A fair price is about {price(max(1, round(1 / wins - 1)))}"

    def lay(self, ask: FirmPrice) -> Advice:
        t, model = self.view.table, self.model
        horse = model.horse(ask.cards)
        wins = model.wins(horse)
        pool = wins * t[POOL] * _POOL_LOST * all(bet.horse != horse for bet in t[BOOK])

        def ev(odds: int) -> float:
            returns = model.returns(horse, odds)
            if max(returns) > 1:  # Anyone would take it, to the limit.
                return ask.limit * (1 - max(returns)) - pool
            taken = 1 / (1 + exp((_TAKE_MIDPOINT - wins * (odds + 1)) / _TAKE_SCALE))
            return taken * (2 - sum(returns) - pool)

        legal = self.view.legal_moves()
        values = {move: ev(move.value) for move in legal if move.verb == "price"}
        # Break ties towards the longest price, which is kinder to the punter.
        move = max(values, key=lambda move: (round(values[move], 3), move.value))
        # Any bid may be refused, so an auction costs nothing.
        values |= {other: values[move] for other in legal if other.verb == "auction"}
        margin = model.returns(horse, move.value)[0] < 1
        then = "leaves you a margin and may still tempt" if margin else "is the best you can do"
        then = then if wins else "costs you nothing"
        reason = f"{self.odds_against(horse)}, so {price(move.value)} {then}."
        return rated(move, values, reason, _UNIT)

    def back(self, ask: Back) -> Advice:
        t, model = self.view.table, self.model
        horse = model.horse(ask.cards)
        wins, placed = model.wins(horse), model.placed(horse)
        edges = [each - 1 for each in model.returns(horse, ask.odds)]
        mine = [bet for bet in t[BOOK] if bet.seat == self.seat and bet.horse != horse]
        # A backed winner keeps the pool from the bookie, and a second good bet takes it.
        denied = wins / self.game.players * all(bet.horse != horse for bet in t[BOOK])
        doubles = (
            wins * sum(model.placed(b.horse) - model.wins(b.horse) for b in mine if b.place),
            (placed - wins) * sum(model.wins(b.horse) for b in mine if b.win),
        )

        def ev(move: Move) -> float:
            ways = zip(move.value or (), edges, doubles, strict=False)
            gains = [move.amount * edge + double * t[POOL] for way, edge, double in ways if way]
            return sum(gains) + denied * t[POOL] * bool(gains)

        most = max(1, round(bankroll(self.view) * _MOST_STAKE))
        modest = [move for move in self.view.legal_moves() if move.amount <= most]
        values = {move: ev(move) for move in self.to_rate(modest)}
        move = best({move: values[move] for move in modest})
        has_bet = any(bet.seat == self.seat for bet in t[BOOK])
        if move == "decline" and not has_bet and 1 + max(edges) >= _TOKEN_RETURN:
            move = best({move: values[move] for move in modest if move.amount == 1})
            then = "is near enough for one chip, to have a runner"
        elif move == "decline":
            then = "is not good enough" if edges[0] < -0.05 else "gains you nothing"
        else:
            then = "is a good price" if max(edges) > 0 else "will do, with the pool at stake"
        reason = f"{self.odds_against(horse)}, so {price(ask.odds)} {then}."
        return rated(move, values, reason, _UNIT)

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
        """Adds the value of staying bookie, which lasts until a punter is dealt the Policeman."""
        game = self.game
        if not t.over or game.next_dealer(t) != self.seat:
            return super().worth(t)
        keeps = 1 - HAND_SIZE * (game.players - 1) / len(game.pack)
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
