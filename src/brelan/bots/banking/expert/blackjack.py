"""Sociable Blackjack: count the pack, read the bets, and take the move that is worth most."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import cached_property

from brelan.bots.advice import Advice
from brelan.bots.banking.expert.ratings import Reckoner, best, outlook, rated, unrated, up_to
from brelan.bots.banking.expert.sociable_hands import (
    Chances,
    Ends,
    Prospects,
    against_a_natural,
    dealers_ends,
    dealers_moves,
    is_natural,
    scaled,
)
from brelan.bots.banking.expert.sociable_reading import Reading
from brelan.bots.banking.steady.stakes import purse
from brelan.bots.expert import register_expert
from brelan.games.banking.blackjack import BetweenHands, Blackjack
from brelan.games.banking.parts.pips import PIPS, hard_total, is_soft, pips, total, total_in_words
from brelan.games.banking.parts.sociable import BET, DOWN, UP, cards_of, standing
from brelan.games.banking.parts.sociable_bets import DoubleAll, PlaceBet
from brelan.games.banking.parts.sociable_play import DealerDraws, DoubledOnNine, PlayHand
from brelan.kernel import count
from brelan.mechanics.auction import AcceptBid, Bid
from brelan.mechanics.chips import DEALT_IN, able_to_pay

_UNIT = "chips from this hand"
_BET_COSTS = 5000
_MOST_BET = 0.2  # Of the purse, since it may be doubled and redoubled.
_NATURALS, _SPLIT_NATURALS = 0.047, 0.002  # That a hand wins the deal, as dealt or once split.
_DOING = {"hit": "hitting", "double": "doubling", "split": "splitting", "claim": "claiming"}


@register_expert(Blackjack)
class Sociable(Reckoner[Blackjack]):
    @cached_property
    def read(self) -> Reading:
        return Reading(self.view)

    def advise(self) -> Advice:
        match ask := self.view.ask:
            case BetweenHands():
                return unrated(
                    self.named("deal"), "The deal is seldom worth much, so it would fetch little."
                )
            case Bid() | AcceptBid() if self.effort < _BET_COSTS:
                return unrated(self.steady(), "The deal is seldom worth much.")
            case Bid() | AcceptBid():
                return self.haggle(ask)
            case PlayHand() | DoubledOnNine():
                return self.play(ask.hand, isinstance(ask, DoubledOnNine))
            case DealerDraws():
                return self.draw()
        first = self.view.table[DOWN[self.seat][0]][0]
        if self.effort < _BET_COSTS:
            return unrated(self.steady(), "An ace or a ten is a first card to back, and no other.")
        if isinstance(ask, PlaceBet):
            return self.bet(first)
        return self.double(first) if isinstance(ask, DoubleAll) else self.answer(first)

    def prospects(self, holes: Chances) -> dict[int, tuple[float, Prospects]]:
        """By the dealer's up card: the chance that it makes him a natural, and the play if not."""
        cards, holes, found = self.read.cards, scaled(holes), {}
        for up in cards:
            plain = {hole: p for hole, p in holes.items() if not is_natural(up, hole)}
            play = Prospects(self.game.options, cards, self.ends(up, scaled(plain)))
            found[up] = 1 - sum(plain.values()), play
        return found

    @cached_property
    def ends(self) -> Callable[[int, Chances], Ends]:
        return dealers_ends(self.read.cards)

    def first_card(self, first: int, plays: dict[int, tuple[float, Prospects]]) -> float:
        cards = self.read.cards
        beaten = against_a_natural(first, cards)
        return sum(
            cards[up] * (natural * beaten + (1 - natural) * play.one_card(first))
            for up, (natural, play) in plays.items()
        )

    def edges(self, firsts: Iterable[int]) -> dict[int, float]:
        """What a bet of one is worth on each first card, with the best answer to a double."""
        doubles = sum(self.read.holes(True).values())
        plain, doubled = (self.prospects(self.read.holes(each)) for each in (False, True))
        edges = {}
        for first in firsts:
            raised = self.first_card(first, doubled)
            answered = max(-1, 2 * raised, 4 * raised)
            edges[first] = (1 - doubles) * self.first_card(first, plain) + doubles * answered
        return edges

    def bet(self, first: int) -> Advice:
        (edge,) = self.edges([pips(first)]).values()
        legal = self.view.legal_moves()
        move = up_to(purse(self.view) * _MOST_BET * (edge > 0), legal)
        values = {m: edge * m.amount for m in self.with_also([move, legal[0], legal[-1]])}
        then = "bet the least" if move == legal[0] else "bet high"
        reason = f"A bet on {self.view.table.signs(first)} {outlook(edge)} on average, so {then}."
        return rated(move, values, reason, _UNIT)

    def answer(self, first: int) -> Advice:
        t = self.view.table
        edge, bet = (
            self.first_card(pips(first), self.prospects(self.read.holes(True))),
            t[BET[self.seat][0]],
        )
        chips = {"accept": edge * (bet + min(bet, purse(self.view))), "redouble": edge * 4 * bet}
        values = {move: chips.get(move, -bet) for move in self.view.legal_moves()}
        move = best(values)
        then = {"accept": "better than giving up", "redouble": "so raise it"}.get(
            move, "so give up"
        )
        reason = f"Against a dealer who doubles, {t.signs(first)} {outlook(edge)}, {then}."
        return rated(move, values, reason, _UNIT)

    def double(self, hole: int) -> Advice:
        """The players are taken to play well, and to read nothing into it, so it never bluffs."""
        t, cards, mine = self.view.table, self.read.cards, pips(hole)
        bets = dict.fromkeys(cards, 0.0)  # The chips likely to be on each first card.
        for seat in t[DEALT_IN][:-1]:
            for first, chance in self.read.first_card(seat).items():
                bets[first] += chance * t[BET[seat][0]]
        real = {}
        for up, (_, guide) in self.prospects(self.read.down).items():
            play = Prospects(self.game.options, cards, self.ends(up, {mine: 1.0}), guide)
            real[up] = float(is_natural(up, mine)), play
        gains = {first: -chips * self.first_card(first, real) for first, chips in bets.items()}
        plain = sum(gains.values())
        doubled = 2 * plain + 2 * gains[1]  # An ace will redouble.
        values = {self.named("deal"): plain, self.named("double"): doubled}
        reason = (
            f"With {t.signs(hole)} you average {plain:+.1f} chips as the bets stand, and "
            f"{doubled:+.1f} if you double and any ace redoubles."
        )
        return rated(best(values), values, reason, _UNIT)

    def play(self, hand: int, on_nine: bool) -> Advice:
        t, read = self.view.table, self.read
        cards, up = cards_of(t, self.seat, hand), t[UP[t.dealer][0]][0]
        held, holes = cards.translate(PIPS), read.holes(read.doubled)
        plain = scaled({hole: p for hole, p in holes.items() if not is_natural(pips(up), hole)})
        play = Prospects(self.game.options, read.cards, self.ends(pips(up), plain))
        if on_nine:
            worth = {"stand": play.stand[total(cards)], "hit": play.one_more(11, 1 in held)}
        elif len(held) > 2:
            worth = play.longer(sum(held), 1 in held, len(held))
        else:
            worth = dict(play.two_cards(*held), split=2 * play.one_card(held[0]))
        values = {m: t[BET[self.seat][hand]] * worth[m] for m in self.view.legal_moves()}
        first, second = sorted(values, key=lambda move: -values[move])[:2]
        doing, other = (_DOING.get(move, "standing") for move in (first, second))
        reason = (
            f"With {total_in_words(cards).lower()} against {t.signs(up)}, {doing} "
            f"{outlook(worth[first])} on average, while {other} "
            f"{outlook(worth[second]).removesuffix(' of the stake')}."
        )
        return rated(first, values, reason, _UNIT)

    def draw(self) -> Advice:
        t, bets = self.view.table, defaultdict[int, float](float)
        for seat, hand in standing(t):
            for made, chance in self.read.totals(seat, hand).items():
                bets[made] += chance * t[BET[seat][hand]]
        cards = cards_of(t, self.seat)
        worth = dealers_moves(hard_total(cards), is_soft(cards), self.read.cards, bets)
        values = {self.named(verb): worth[verb] for verb in ("stand", "hit")}
        move = best(values)
        share = sum(chips for made, chips in bets.items() if made <= total(cards)) / sum(
            bets.values()
        )
        then = "a card is worth the risk" if move == "hit" else "a card would do you no good"
        if move == "hit" and hard_total(cards) <= 11:
            then = "no card can bust you"
        beats = f"about {share:.0%}" if share >= 0.01 else "next to none"
        reason = f"Your {total(cards)} beats {beats} of the chips standing, and {then}."
        return rated(move, values, reason, "chips from the hands still standing")

    def haggle(self, ask: Bid | AcceptBid) -> Advice:
        t, game = self.view.table, self.game
        players = len(able_to_pay(t, 1)) - 1
        naturals = _NATURALS + _SPLIT_NATURALS * game.options.split_wins_deal
        keeps, hands = (1 - naturals) ** players, (game.deal_limit or 100) - t.deals_played
        held = (1 - keeps**hands) / (1 - keeps)
        cards, most = self.read.cards, min(game.options.limit, game.stack * _MOST_BET)
        gain = -sum(
            cards[n] * edge * (most if edge > 0 else 1) for n, edge in self.edges(cards).items()
        )
        worth = gain * (players + 1) * held  # A dealer also escapes what he would lose as a player.
        chips = f"about {count(round(worth), 'chip')}" if worth > 0.5 else "nothing"
        reason = f"The deal should last about {count(round(held), 'hand')}, and be worth {chips}."
        if isinstance(ask, AcceptBid):
            return unrated(self.named("sell" if ask.price > worth else "refuse"), reason)
        return unrated(self.bid(worth), reason)
