"""Sociable Blackjack's expected values, heads-up against a dealer who keeps to a stated rule."""

from collections import Counter
from itertools import permutations, product
from math import comb, perm, prod
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from brelan.analysis.odds import charts
from brelan.analysis.odds.best_play import Play, Rules
from brelan.analysis.odds.pip_hands import (
    NAMES,
    NATURAL,
    VALUES,
    Dealer,
    counts_of,
    drawing_rule,
    hands,
)
from brelan.analysis.odds.question import Question, Report
from brelan.games.banking.blackjack import Blackjack
from brelan.games.banking.parts.pips import is_soft, pips, total
from brelan.games.banking.parts.sociable import (
    BlackjackOptions,
    long_hand_payoff,
    three_card_payoff,
)
from brelan.kernel import BadOption, Cards, listing
from brelan.kernel.cards import rank
from brelan.kernel.errors import BadCard, quote
from brelan.kernel.options import spell

_MOST_HANDS = 4  # A pair is of one rank, and there is one pack.
_ROUNDING = 1e-12
_VALUE_OF = {name: value for value, name in NAMES.items()} | dict.fromkeys(("10", *"JQK"), 10)


def _payoff(hand: Cards, payoffs: bool) -> int:
    """How many times its bet a hand is paid at once."""
    if hand == NATURAL:
        return 2
    return (long_hand_payoff(len(hand)) if len(hand) > 4 else three_card_payoff(hand)) * payoffs


def _rules(options: BlackjackOptions) -> Rules:
    def verbs(first: int, second: int, split: bool) -> list[str]:
        if {first, second} == set(NATURAL):
            return ["stand"]
        return ["stand", "hit", *["double"] * (first + second in options.double_on)]

    times = np.array([_payoff(hand, options.payoffs) for hand in hands().cards])
    return Rules(
        verbs=verbs,
        most_hands=lambda value: _MOST_HANDS if options.resplit else 2,
        tie_returns=0,
        payoffs=np.where(times > 0, times + 1.0, 0.0),
        redraws_two=True,
    )


def _natural_after_split(waiting: int, completing: int, alike: int, cards: int) -> float:
    """The chance that a split hand draws a `completing` card, resplitting on any of `alike`."""
    if not (waiting and completing):
        return 0.0
    ways = float(completing)
    if alike:
        ways += alike * _natural_after_split(waiting + 1, completing, alike - 1, cards - 1)
    if others := cards - completing - alike:
        ways += others * _natural_after_split(waiting - 1, completing, alike, cards - 1)
    return ways / cards


class _Played(NamedTuple):
    """The hands against a dealer who has doubled, or one who has not."""

    # The first and last are by first card, and weighted by that card's chance.
    evs: dict[int, float]
    deals: charts.Deals
    split_naturals: dict[int, float]  # The chance of making a natural by a split.


class _Solver:
    """Holds the cards and the dealer's rule, and caches results across house rules."""

    def __init__(self, asked: Question) -> None:
        cards = asked.left + asked.hand + asked.up
        self.shoe, self.ranks = counts_of(cards), Counter(map(rank, cards))
        self.whole_pack = not asked.seen
        self.stands, self.hits_soft = asked.dealer_stands, asked.dealer_hits_soft
        words = asked.dealer_doubles.upper().replace(",", " ").split()
        if not all(word in _VALUE_OF for word in words):
            given = quote(asked.dealer_doubles)
            raise BadOption(f"`dealer_doubles` takes first cards such as 'A,T', not {given}.")
        self.doubles = frozenset(_VALUE_OF[word] for word in words)
        self.hits = drawing_rule(self.dealer_hits)
        self._dealers: dict[tuple[int, bool], Dealer] = {}
        self._played: dict[BlackjackOptions, list[_Played]] = {}

    def dealer_hits(self, hand: Cards) -> bool:
        return total(hand) < min(21, self.stands + (self.hits_soft and is_soft(hand)))

    def dealer(self, up: int, doubled: bool) -> Dealer:
        if (up, doubled) not in self._dealers:
            self._dealers[up, doubled] = Dealer(self.shoe, up, self.hits, self.holes(doubled))
        return self._dealers[up, doubled]

    def holes(self, doubled: bool) -> frozenset[int]:
        return self.doubles if doubled else frozenset(VALUES) - self.doubles

    def split_natural(self, play: Play, value: int, alike: int, up: int, doubled: bool) -> float:
        """For a pair to be split: the chance that the dealer has no natural, and it makes one."""
        if value not in NATURAL:
            return 0.0
        left = Counter({each: int(self.shoe[each]) for each in VALUES})
        left.subtract((value, value, up))
        partner, cards = sum(NATURAL) - value, left.total()
        again = alike if play.split(value, alike) > play.split(value, 0) + _ROUNDING else 0
        ways = 0.0
        for hole in (hole for hole in self.holes(doubled) if {hole, up} != set(NATURAL)):
            completing, pairing = left[partner] - (hole == partner), again * (hole == value)
            for number, rest in ((left[hole] - pairing, again), (pairing, again - 1)):
                if number:
                    ways += number * _natural_after_split(2, completing, rest, cards - 1)
        return ways / cards

    def pairs(self, value: int, up: int) -> list[tuple[float, int]]:
        """For two cards of a value: the chance of each rank's pair, and how many of it are left."""
        sizes = [n for each, n in self.ranks.items() if pips(each) == value]
        shown = [(n / sum(sizes), at) for at, n in enumerate(sizes)] if up == value else [(1, -1)]
        ways = comb(sum(sizes) - (up == value), 2)
        return [
            (chance * comb(left, 2) / ways, left - 2)
            for chance, gone in shown
            for at, n in enumerate(sizes)
            if (left := n - (at == gone)) > 1 and ways
        ]

    def deals(self, rules: Rules, doubled: bool) -> _Played:
        evs, deals, naturals = dict.fromkeys(VALUES, 0.0), {}, dict.fromkeys(VALUES, 0.0)
        for up in (value for value in VALUES if self.shoe[value]):
            play = Play(rules, self.dealer(up, doubled))
            for hand, chance in charts.dealt(self.shoe, up):
                moves = play.values(hand, rules.verbs(hand[0], hand[1], False))
                value = unsplit = max(moves.values())
                if hand[0] == hand[1] and (pairs := self.pairs(hand[0], up)):
                    splits = [(share, play.split(hand[0], alike)) for share, alike in pairs]
                    value += sum(share * max(0, split - unsplit) for share, split in splits)
                    moves["split"] = sum(a * b for a, b in splits) / sum(a for a, _ in splits)
                    naturals[hand[0]] += chance * sum(
                        share * self.split_natural(play, hand[0], alike, up, doubled)
                        for (share, alike), (_, split) in zip(pairs, splits, strict=True)
                        if split > unsplit
                    )
                number = play.hands.number[hand]
                value -= float(play.natural[number]) * (1 if hand == NATURAL else 2)
                if play.live[number]:  # Otherwise the hand is never played.
                    deals[up, hand] = chance, moves
                for first in hand:
                    evs[first] += chance * value / 2
        return _Played(evs, deals, naturals)

    def played(self, options: BlackjackOptions) -> list[_Played]:
        """`deals` if the dealer has not doubled, and if he has."""
        # None of these changes the play.
        key = replace(options, limit=1, deal_passes="natural", split_wins_deal=True)
        if key not in self._played:
            rules = _rules(options)
            plain = self.deals(rules, doubled=False)
            self._played[key] = [plain, self.deals(rules, doubled=True) if self.doubles else plain]
        return self._played[key]

    def solve(self, options: BlackjackOptions) -> Report:
        shoe, cards = self.shoe.tolist(), int(self.shoe.sum())
        (plain, deals, _), (doubled, their_deals, _) = self.played(options)
        first_cards, ev, chips = {}, 0.0, 0.0
        for first in (value for value in VALUES if shoe[value]):
            chance = shoe[first] / cards
            entry: Report = {"ev": plain[first] / chance}
            if self.doubles:
                doubles = sum(shoe[hole] - (hole == first) for hole in self.doubles) / (cards - 1)
                played = doubled[first] / chance
                answers = {"accept": 2 * played, "redouble": 4 * played, "give up": -doubles}
                entry["answer"] = charts.best(answers)
                entry["ev"] += max(answers.values())
            entry["bet"] = options.limit if entry["ev"] > 0 else 1
            first_cards[NAMES[first]] = entry
            ev += chance * entry["ev"]
            chips += chance * entry["ev"] * entry["bet"]
        report = {"ev": ev, "dealer_edge": -ev, "ev_best_bets": chips, "first_cards": first_cards}
        # The deal outlasts the cards seen, so its value is given only for a whole pack.
        passes = 1 if options.rotates else self.passes(options, first_cards)
        report["deal_worth"] = -chips / (2 * passes) if self.whole_pack else None
        report |= charts.chart(deals or their_deals)
        if self.doubles and deals:
            report["when_doubled"] = charts.chart(their_deals)
        return report

    def passes(self, options: BlackjackOptions, first_cards: Report) -> float:
        """The chance that the player wins the deal: with a natural unmatched, and not given up."""
        ways, by_splits, (plain, doubled) = 0, 0.0, self.played(options)
        for first, second in permutations(NATURAL):
            gives_up = first_cards.get(NAMES[first], {}).get("answer") == "give up"
            by_splits += plain.split_naturals[first]
            if self.doubles and not gives_up:
                by_splits += doubled.split_naturals[first]
            for hole, up in product(VALUES, VALUES):
                if not (gives_up and hole in self.doubles) and {hole, up} != set(NATURAL):
                    drawn = Counter((first, second, hole, up))
                    ways += prod(perm(int(self.shoe[value]), n) for value, n in drawn.items())
        return ways / perm(int(self.shoe.sum()), 4) + by_splits * options.split_wins_deal

    def model(self) -> list[str]:
        soft = f", but draws to a soft {self.stands}" * (self.hits_soft and self.stands < 21)
        names = listing([NAMES[value] for value in sorted(self.doubles)] or ["nothing"], "or")
        doubling = f"doubles on a first card of {names}" if self.doubles else "never doubles"
        return [
            f"Heads-up, for one hand. The dealer stands on {self.stands}{soft}, whatever he sees, "
            f"and {doubling}. A dealer who reads the player's cards would do better.",
            "The player knows this rule and has chips enough. He counts the burnt card only if it "
            "is named as seen, and plays a split hand as he would the same cards if not split.",
        ]


def _other_rules(options: BlackjackOptions) -> dict[str, BlackjackOptions]:
    changes: list[tuple[str, object]] = [
        ("payoffs", not options.payoffs),
        ("resplit", not options.resplit),
        *(("double_on", tuple(sorted({*options.double_on} ^ {made}))) for made in (9, 10, 11)),
        ("limit", 1 if options.limit > 1 else 10),
        ("deal_passes", "rotate" if options.deal_passes == "natural" else "natural"),
        ("split_wins_deal", not options.split_wins_deal),
    ]
    return {f"{name}={spell(value)}": replace(options, **{name: value}) for name, value in changes}


def odds(game: Blackjack, asked: Question) -> Report:
    solver, options = _Solver(asked), game.options
    if one := charts.held(asked):
        return _one_hand(solver, options, asked, *one)
    charts.require_pips(asked.left, _MOST_HANDS, solver.stands)
    report = solver.solve(options)
    report["house_rules"] = {}
    for name, other in _other_rules(options).items():
        then = solver.solve(other)
        change = {key: then[key] - report[key] for key in ("ev", "ev_best_bets")}
        report["house_rules"][name] = {**change, "deal_worth": then["deal_worth"]}
    return {**report, "notes": solver.model()}


def _one_hand(
    solver: _Solver, options: BlackjackOptions, asked: Question, hand: Cards, up: int
) -> Report:
    rules, report = _rules(options), Report()
    pair = len(hand) == 2 and rank(asked.hand[0]) == rank(asked.hand[1])
    most = rules.most_hands(hand[0]) if pair else 1
    charts.require_pips(asked.left + asked.hand + asked.up, most, solver.stands)
    paid = _payoff(hand, options.payoffs)
    verbs = rules.verbs(hand[0], hand[1], False) if len(hand) == 2 else ("stand", "hit")
    for key, doubled in (("moves", False), ("moves_when_doubled", True)):
        play = Play(rules, solver.dealer(up, doubled))
        if not (live := float(play.live[play.hands.number[hand]])):
            continue
        moves = play.values(hand, ("stand",) if paid and len(hand) < 5 else verbs)
        if paid and len(hand) > 4:
            moves["claim"] = moves.pop("stand")
        if pair:
            alike = sum(rank(card) == rank(asked.hand[0]) for card in asked.left)
            moves["split"] = play.split(hand[0], alike)
        report[key] = {verb: value / live for verb, value in moves.items()}
    if not report:
        raise BadCard("Every card left would give the dealer a natural.")
    if "moves" not in report:
        report["moves"] = report.pop("moves_when_doubled")
    return {**report, "best": charts.best(report["moves"]), "notes": solver.model()}
