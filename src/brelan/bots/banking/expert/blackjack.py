"""Sociable Blackjack: the move of highest expected value, given the count and the bets."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.blackjack_beliefs import Beliefs
from brelan.bots.banking.expert.blackjack_values import (
    HandValues,
    Totals,
    against_a_natural,
    dealers_totals,
    is_natural,
    normalised,
)
from brelan.bots.banking.expert.ratings import AnalyticExpert, best, rated, unrated, up_to
from brelan.bots.banking.reasons import comparison, outlook
from brelan.bots.banking.steady.blackjack import Chances, dealers_values
from brelan.bots.banking.steady.stakes import bankroll
from brelan.bots.expert import register_expert
from brelan.games.banking.blackjack import BetweenHands, Blackjack, DoubleAll, PlaceBet
from brelan.games.banking.parts.pips import PIPS, hard_total, is_soft, pips, total, total_in_words
from brelan.games.banking.parts.sociable import BET, DOWN, UP, cards_of, standing
from brelan.games.banking.parts.sociable_play import DealerDraws, DoubledOnNine, PlayHand
from brelan.kernel import count
from brelan.mechanics.auction import AcceptBid, Bid
from brelan.mechanics.chips import DEALT_IN, able_to_pay

_UNIT = "chips from this hand"
_BET_EFFORT = 5000  # The least effort at which a bet is calculated.
_MOST_BET = 0.2  # Of the bankroll; low, since the bet may be doubled and redoubled.
_NATURALS, _SPLIT_NATURALS = 0.047, 0.002  # Chances to win the deal: as dealt, and by a split.


@register_expert(Blackjack)
class BlackjackExpert(AnalyticExpert[Blackjack]):
    @cached_property
    def beliefs(self) -> Beliefs:
        return Beliefs(self.view)

    def advise(self) -> Advice:
        match ask := self.view.ask:
            case BetweenHands():
                reason = "The deal is seldom worth much, so it would fetch little."
                return unrated(self.named("deal"), reason)
            case Bid() | AcceptBid() if self.effort < _BET_EFFORT:
                return unrated(self.steady(), "The deal is seldom worth much.")
            case Bid() | AcceptBid():
                return self.auction(ask)
            case PlayHand() | DoubledOnNine():
                return self.play(ask.hand, isinstance(ask, DoubledOnNine))
            case DealerDraws():
                return self.draw()
        first = self.view.table[DOWN[self.seat][0]][0]
        if self.effort < _BET_EFFORT:
            return unrated(self.steady(), "An ace or a ten is a first card to back, and no other.")
        if isinstance(ask, PlaceBet):
            return self.bet(first)
        return self.double(first) if isinstance(ask, DoubleAll) else self.answer(first)

    def hand_values(self, holes: Chances) -> dict[int, tuple[float, HandValues]]:
        """By the dealer's up card: the chance that it makes him a natural, and the play if not."""
        cards, holes, found = self.beliefs.cards, normalised(holes), {}
        for up in cards:
            plain = {hole: p for hole, p in holes.items() if not is_natural(up, hole)}
            play = HandValues(self.game.options, cards, self.final_totals(up, normalised(plain)))
            found[up] = 1 - sum(plain.values()), play
        return found

    @cached_property
    def final_totals(self) -> Callable[[int, Chances], Totals]:
        return dealers_totals(self.beliefs.cards)

    def first_card(self, first: int, plays: dict[int, tuple[float, HandValues]]) -> float:
        cards = self.beliefs.cards
        beaten = against_a_natural(first, cards)
        return sum(
            cards[up] * (natural * beaten + (1 - natural) * play.one_card(first))
            for up, (natural, play) in plays.items()
        )

    def edges(self, firsts: Iterable[int]) -> dict[int, float]:
        """The expected value of a bet of one on each first card, answering a double best."""
        doubles = sum(self.beliefs.holes(True).values())
        plain, doubled = (self.hand_values(self.beliefs.holes(each)) for each in (False, True))
        edges = {}
        for first in firsts:
            raised = self.first_card(first, doubled)
            answered = max(-1, 2 * raised, 4 * raised)
            edges[first] = (1 - doubles) * self.first_card(first, plain) + doubles * answered
        return edges

    def bet(self, first: int) -> Advice:
        (edge,) = self.edges([pips(first)]).values()
        legal = self.view.legal_moves()
        move = up_to(bankroll(self.view) * _MOST_BET * (edge > 0), legal)
        values = {m: edge * m.amount for m in self.to_rate([move, legal[0], legal[-1]])}
        then = "bet the least" if move == legal[0] else "bet high"
        reason = f"A bet on {self.view.table.signs(first)} {outlook(edge)} on average, so {then}."
        return rated(move, values, reason, _UNIT)

    def answer(self, first: int) -> Advice:
        t = self.view.table
        edge = self.first_card(pips(first), self.hand_values(self.beliefs.holes(True)))
        bet = t[BET[self.seat][0]]
        chips = {"accept": edge * (bet + min(bet, bankroll(self.view))), "redouble": edge * 4 * bet}
        values = {move: chips.get(move, -bet) for move in self.view.legal_moves()}
        move = best(values)
        endings = {"accept": "better than giving up", "redouble": "so raise it"}
        then = endings.get(move, "so give up")
        reason = f"Against a dealer who doubles, {t.signs(first)} {outlook(edge)}, {then}."
        return rated(move, values, reason, _UNIT)

    def double(self, hole: int) -> Advice:
        """Assumes that the players play well and infer nothing from a double, so never bluffs."""
        t, cards, mine = self.view.table, self.beliefs.cards, pips(hole)
        bets = dict.fromkeys(cards, 0.0)  # The chips likely to be on each first card.
        for seat in t[DEALT_IN][:-1]:
            for first, chance in self.beliefs.first_card(seat).items():
                bets[first] += chance * t[BET[seat][0]]
        actual = {}
        for up, (_, guide) in self.hand_values(self.beliefs.down).items():
            play = HandValues(self.game.options, cards, self.final_totals(up, {mine: 1.0}), guide)
            actual[up] = float(is_natural(up, mine)), play
        gains = {first: -chips * self.first_card(first, actual) for first, chips in bets.items()}
        plain = sum(gains.values())
        doubled = 2 * plain + 2 * gains[1]  # An ace will redouble.
        values = {self.named("deal"): plain, self.named("double"): doubled}
        reason = (
            f"With {t.signs(hole)} you average {plain:+.1f} chips as the bets stand, and "
            f"{doubled:+.1f} if you double and any ace redoubles."
        )
        return rated(best(values), values, reason, _UNIT)

    def play(self, hand: int, on_nine: bool) -> Advice:
        t, beliefs = self.view.table, self.beliefs
        cards, up = cards_of(t, self.seat, hand), t[UP[t.dealer][0]][0]
        held, holes = cards.translate(PIPS), beliefs.holes(beliefs.doubled)
        plain = normalised({hole: p for hole, p in holes.items() if not is_natural(pips(up), hole)})
        play = HandValues(self.game.options, beliefs.cards, self.final_totals(pips(up), plain))
        if on_nine:
            ev = {"stand": play.stand[total(cards)], "hit": play.one_more(11, 1 in held)}
        elif len(held) > 2:
            ev = play.more_cards(sum(held), 1 in held, len(held))
        else:
            ev = dict(play.two_cards(*held), split=2 * play.one_card(held[0]))
        values = {m: t[BET[self.seat][hand]] * ev[m] for m in self.view.legal_moves()}
        first, second = sorted(values, key=lambda move: -values[move])[:2]
        position = f"{total_in_words(cards).lower()} against {t.signs(up)}"
        reason = f"With {position}, {comparison(first, second, ev)}."
        return rated(first, values, reason, _UNIT)

    def draw(self) -> Advice:
        t, bets = self.view.table, defaultdict[int, float](float)
        for seat, hand in standing(t):
            for made, chance in self.beliefs.totals(seat, hand).items():
                bets[made] += chance * t[BET[seat][hand]]
        cards = cards_of(t, self.seat)
        ev = dealers_values(hard_total(cards), is_soft(cards), self.beliefs.cards, bets)
        values = {self.named(verb): ev[verb] for verb in ("stand", "hit")}
        move = best(values)
        beaten = sum(chips for made, chips in bets.items() if made <= total(cards))
        share = beaten / sum(bets.values())
        then = "a card is worth the risk" if move == "hit" else "a card would do you no good"
        if move == "hit" and hard_total(cards) <= 11:
            then = "no card can bust you"
        beats = f"about {share:.0%}" if share >= 0.01 else "next to none"
        reason = f"Your {total(cards)} beats {beats} of the chips standing, and {then}."
        return rated(move, values, reason, "chips from the hands still standing")

    def auction(self, ask: Bid | AcceptBid) -> Advice:
        t, game = self.view.table, self.game
        players = len(able_to_pay(t, 1)) - 1
        naturals = _NATURALS + _SPLIT_NATURALS * game.options.split_wins_deal
        keeps, hands = (1 - naturals) ** players, (game.deal_limit or 100) - t.deals_played
        held = (1 - keeps**hands) / (1 - keeps)
        cards, most = self.beliefs.cards, min(game.options.limit, game.stack * _MOST_BET)
        gain = -sum(
            cards[n] * edge * (most if edge > 0 else 1) for n, edge in self.edges(cards).items()
        )
        ev = gain * (players + 1) * held  # A dealer also escapes what he would lose as a player.
        chips = f"about {count(round(ev), 'chip')}" if ev > 0.5 else "nothing"
        reason = f"The deal should last about {count(round(held), 'hand')}, and be worth {chips}."
        if isinstance(ask, AcceptBid):
            return unrated(self.named("sell" if ask.price > ev else "refuse"), reason)
        return unrated(self.bid(ev), reason)
