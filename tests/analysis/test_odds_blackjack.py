"""Both forms of blackjack, against published figures and against the rules themselves.

For the second, a small shoe is dealt in every order and the game is played out on each.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from functools import cache
from itertools import permutations

import numpy as np
import pytest

import brelan
from brelan.analysis.odds.pip_hands import Dealer, counts_of, drawing_rule
from brelan.games.banking.parts import sociable
from brelan.games.banking.parts.pips import is_soft, total
from brelan.kernel import STOCK

approx = pytest.approx


def pip(code):
    return "A23456789".find(code[0]) + 1 or 10


def is_natural(*codes):
    return sorted(map(pip, codes)) == [1, 10]


def all_but(game, cards):
    return list((Counter(game.pack.text(game.pack.cards).split()) - Counter(cards)).elements())


def orders(cards):
    """Every order of some cards' pips, each as likely as the next."""
    if not cards:
        yield ()
    for card in {pip(card): card for card in cards}.values():
        rest = list(cards)
        rest.remove(card)
        yield from ((card, *more) for more in orders(rest))


class Trial:
    """A hand and an up card, with the hole card and the rest of the shoe in every order."""

    def __init__(self, name, hand, up, left, rule=None, **options):
        self.sociable, self.rule = name == "blackjack", rule or {}
        self.game = brelan.load(name, 1 + self.sociable, deals=1, **options)
        self.hand, self.up, self.left = hand.split(), up, left.split()
        self.seen = all_but(self.game, [*self.hand, up, *self.left])
        self.stake = 1 if self.sociable else 10

    def ask(self, hand=None):
        return brelan.odds(
            self.game, hand=hand or self.hand, up=self.up, seen=self.seen, **self.rule
        )

    def deals(self, naturals=False, doubled=False):
        """Pairs of an order and its state, at the player's first real choice."""
        first, second, *hits = self.hand
        doubles = {pip(name) for name in self.rule.get("dealer_doubles", "").split(",") if name}
        deals = []
        for hole, *rest in orders(self.left):
            if (is_natural(hole, self.up) and not naturals) or doubled != (pip(hole) in doubles):
                continue
            if self.sociable:
                deck = [self.seen[0], first, hole, second, self.up]
                moves = ["bet 1", *(["double", "accept"] if doubled else ["deal"])]
            else:
                deck = [first, self.up, second, hole]
                moves = ["bet 10", *["decline"] * (pip(self.up) == 1)]
            state = self.game.new_state(seed=0, deck=" ".join(deck + hits + rest))
            for move in moves + ["hit"] * len(hits):
                state.apply(move)
            deals.append(([*deck, *hits, *rest], state))
        self.dealt = len(deck)
        return deals

    def after(self, state, move):
        """The dealer's own moves are made by his rule."""
        state = state.copy()
        state.apply(move)
        while state.turn == 1:
            cards = sociable.cards_of(state.table, 1)
            soft = self.rule.get("dealer_hits_soft") and is_soft(cards)
            stands = min(21, self.rule.get("dealer_stands", 17) + bool(soft))
            state.apply("hit" if total(cards) < stands else "stand")
        return state

    def winnings(self, deals, move):
        """The sum over some deals, if the player then does his best with the cards he has drawn."""
        won, alike = 0, defaultdict(list)
        for deck, state in deals:
            if (state := self.after(state, move)).is_over:
                won += state.results()[0]
            else:
                drawn = deck[self.dealt : len(self.game.pack) - len(state.table[STOCK])]
                alike[tuple(map(pip, drawn))].append((deck, state))
        for some in alike.values():
            won += max(self.winnings(some, move) for move in some[0][1].legal_moves())
        return won

    def moves(self, **which):
        deals = self.deals(**which)
        stakes = len(deals) * self.stake * (2 if which.get("doubled") else 1)
        legal = [move for move in deals[0][1].legal_moves() if move != "split"]
        return {str(move): self.winnings(deals, move) / stakes for move in legal}

    def split(self, **which):
        """Each hand is played as if not split. The player always splits again, or never does."""

        @cache
        def ranked(hand):
            report = self.ask(hand)
            moves = report.get("moves_without_peek", report["moves"])
            return sorted(moves, key=moves.get, reverse=True)

        def played(state, again):
            state = self.after(state, "split")
            while not state.is_over:
                t, legal = state.table, state.legal_moves()
                ask = state.ask
                cards = sociable.cards_of(t, 0, ask.hand) if self.sociable else t[ask.box.cards]
                best = ranked(self.game.pack.text(bytes(sorted(cards))))
                wishes = ["split"] * again + [move for move in best if move != "split"]
                state = self.after(state, next(move for move in wishes if move in legal))
            return state.results()[0]

        deals = self.deals(**which)
        sums = [sum(played(state, again) for _, state in deals) for again in (False, True)]
        return max(sums) / len(deals) / self.stake


# Eric Farmer's analyser 7.6, with CDZ- splits: the player's expectation in per cent.
@pytest.mark.parametrize(
    ("packs", "hit_soft_17", "double_after_split", "split_hands", "surrender", "expected"),
    [
        (1, False, True, 4, "none", +0.181934),
        (1, False, False, 4, "none", +0.041252),
        (2, True, True, 4, "none", -0.380445),
        (2, True, False, 4, "none", -0.525420),
        (1, False, True, 2, "none", +0.153120),
        (6, False, True, 2, "none", -0.456886),
        (6, False, True, 4, "none", -0.402870),
        (6, False, True, 4, "late", -0.330268),
        (6, True, True, 2, "none", -0.668951),
        (6, True, True, 4, "none", -0.615389),
    ],
)
def test_the_whole_game(packs, hit_soft_17, double_after_split, split_hands, surrender, expected):
    rules = {"double_after_split": double_after_split, "split_hands": split_hands}
    game = brelan.load("21", packs=packs, hit_soft_17=hit_soft_17, surrender=surrender, **rules)
    assert 100 * brelan.odds(game)["ev"] == approx(expected, abs=1e-6)


# The Wizard of Odds, Blackjack Appendix 9.
@pytest.mark.parametrize(
    ("packs", "hand", "stand", "hit", "double"),
    [
        (1, "6S 5H", -0.634013, 0.172946, 0.240259),
        (1, "6S 4H", -0.636118, 0.081506, 0.048615),
        (1, "6S AH", -0.482815, -0.199899, -0.527213),
        (2, "6S 5H", -0.587564, 0.121079, 0.166650),
        (2, "6S 4H", -0.587412, 0.038312, -0.003909),
        (2, "6S AH", -0.511565, -0.224617, -0.541393),
    ],
)
def test_moves_against_an_ace(packs, hand, stand, hit, double):
    game = brelan.load("21", packs=packs, hit_soft_17=packs == 2)
    report = brelan.odds(game, hand=hand, up="AS")
    assert report["moves"] == approx({"stand": stand, "hit": hit, "double": double}, abs=1e-6)
    assert report["best"] == ("double" if double > hit else "hit")
    assert report["insurance"] == Fraction(3 * 16 * packs, 52 * packs - 3) - 1


# The Wizard of Odds, Blackjack Appendix 2: 17 to 21 from one pack, given no natural.
@pytest.mark.parametrize(
    ("up", "expected"),
    [
        (1, [0.183786, 0.190890, 0.188680, 0.191692, 0.075137]),
        (2, [0.138976, 0.131762, 0.131815, 0.123948, 0.120526]),
        (6, [0.166948, 0.106454, 0.107192, 0.100705, 0.097878]),
        (10, [0.124156, 0.122486, 0.124421, 0.356869, 0.039570]),
    ],
)
def test_the_dealers_totals(up, expected):
    shoe = counts_of(brelan.load("21", packs=1).pack.cards)
    dealer = Dealer(shoe, up, drawing_rule(lambda hand: total(hand) < 17))
    gone = np.zeros((5, 11), dtype=np.int64)
    _, made = dealer.against(gone, np.arange(17, 22))
    assert list(made / dealer.chance_of(dealer.holes, gone)) == approx(expected, abs=1e-6)


def test_the_chart_is_basic_strategy():
    report = brelan.odds(brelan.load("21", packs=6, surrender="late"))
    letters = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
    for part, row, expected in [
        ("hard", "9", "HDDDDHHHHH"),
        ("hard", "11", "DDDDDDDDDH"),
        ("hard", "12", "HHSSSHHHHH"),
        ("hard", "16", "SSSSSHHRRR"),
        ("soft", "18", "SDDDDSSHHH"),
        ("pairs", "4,4", "HHHPPHHHHH"),
        ("pairs", "9,9", "PPPPPSPPSS"),
    ]:
        assert "".join(letters[report["chart"][part][row][up]] for up in "23456789TA") == expected
    assert {"hand": "T,2", "up": "4", "move": "hit"} in report["exceptions"]


@pytest.mark.parametrize(
    ("hand", "up", "left", "options"),
    [
        ("2S 3S", "KS", "AS AH 6S 6H TS TH", {"surrender": "late"}),
        ("AC 6C", "AD", "6S 6H 3S TS TH TD", {"hit_soft_17": True}),
        ("5C 4C", "6C", "AS 2S 2H TS TH TD", {"double": "10-11"}),
        ("AC AD 4C", "9C", "AS 5S 5H TS TH TD", {}),
    ],
)
def test_twenty_ones_moves_are_the_best_that_the_rules_allow(hand, up, left, options):
    trial = Trial("21", hand, up, left, packs=1, **options)
    assert trial.ask()["moves"] == approx(trial.moves())


def test_without_a_peek_a_natural_takes_doubles_and_surrenders_too():
    trial = Trial("21", "6C 5C", "KS", "AS AH 6S 9H TS TH", packs=1, peek=False, surrender="late")
    report = trial.ask()
    assert report["moves"] == approx(trial.moves())
    assert report["moves_without_peek"] == approx(trial.moves(naturals=True))


TENS = "TS TH TD TC JS JH JD JC QS QH QD QC"


@pytest.mark.parametrize(
    ("hand", "up", "left", "options"),
    [
        ("8S 8H", "KS", "AS 3S TS TH TD TC JS", {"split_hands": 2}),
        ("8S 8H", "6S", "3S 8D TS TH TD TC JS", {"split_hands": 2, "double_after_split": False}),
        ("8S 8H", "7S", f"8D 8C {TENS}", {}),
        ("9S 9H", "KS", f"9D AS {TENS}", {"split_hands": 3, "peek": False}),
        ("AS AH", "9S", f"AD 5S {TENS} KS", {"resplit_aces": True}),
        ("AS AH", "6S", f"AD 5S {TENS} KS", {"hit_split_aces": True}),
    ],
)
def test_twenty_ones_splits_pay_what_the_rules_pay(hand, up, left, options):
    trial = Trial("21", hand, up, left, packs=1, **options)
    moves = trial.ask()["moves" if options.get("peek", True) else "moves_without_peek"]
    assert moves["split"] == approx(trial.split(naturals=not options.get("peek", True)))


@pytest.mark.parametrize(
    ("hand", "up", "left", "rule", "options"),
    [
        ("2S 3S", "KS", "AS 2H 3H 4S TS TH", {}, {}),
        ("2S 3S", "KS", "AS 2H 2D 4S TS TH", {}, {"payoffs": False}),
        ("2S 3S 2H 4S AS", "9S", "AH 3H 3D TS TH", {}, {}),
        ("6S 7S", "7H", "7D 8S 8H 4S TS", {"dealer_stands": 15}, {}),
        ("7S 7H", "9S", "7D 7C 4S TS TH TD TC JS", {}, {}),
        ("5S 4S", "6S", "2S 2H 9S TS TH", {}, {"double_on": "9,10,11"}),
        ("AS 8S", "6S", "AH 2S 4S TS TH TD", {"dealer_hits_soft": True}, {"double_on": "9"}),
    ],
)
def test_sociable_moves_are_the_best_that_the_rules_allow(hand, up, left, rule, options):
    trial = Trial("blackjack", hand, up, left, rule, **options)
    moves = trial.ask()["moves"]
    moves.pop("split", None)
    assert moves == approx(trial.moves())


def test_the_dealers_double_tells_on_his_card():
    trial = Trial("blackjack", "6S 5S", "7S", "AS 4S 9S TS TH", {"dealer_doubles": "A,T"})
    report = trial.ask()
    assert report["moves"] == approx(trial.moves())
    assert report["moves_when_doubled"] == approx(trial.moves(doubled=True))


@pytest.mark.parametrize(
    ("hand", "up", "left", "resplit"),
    [
        ("8S 8H", "9S", "3S 8D TS JS QS KS KH", False),
        ("AS AH", "6S", "5S 9S TS JS QS KS KH TH", False),
        ("9S 9H", "7S", f"9D 9C {TENS}", True),
    ],
)
def test_sociable_splits_pay_what_the_rules_pay(hand, up, left, resplit):
    trial = Trial("blackjack", hand, up, left, resplit=resplit)
    assert trial.ask()["moves"]["split"] == approx(trial.split())


def test_only_a_pair_of_one_rank_splits_in_the_sociable_game():
    moves = [
        brelan.odds(brelan.load(name), hand=hand, up="6S")["moves"]
        for name, hand in [("blackjack", "KS KH"), ("blackjack", "KS QH"), ("21", "KS QH")]
    ]
    assert ["split" in each for each in moves] == [True, False, True]


SHOE = ["AS", "AH", "5S", "6S", *(each + suit for each in "JQK" for suit in "SHDC"), "6H"]


def every_deal(game, **rule):
    """Each first card, second card, up card and hole card, and the report on the first three."""
    seen, reports = all_but(game, SHOE), {}
    for first, second, up, hole in permutations(SHOE, 4):
        # Court cards differ only in whether they match each other.
        alike = (first[0] == second[0], first[0] == second[0] == up[0])
        key = (*sorted((pip(first), pip(second))), pip(up), *alike)
        if key not in reports:
            reports[key] = brelan.odds(game, hand=[first, second], up=up, seen=seen, **rule)
        yield first, second, up, hole, reports[key]


@pytest.mark.parametrize(
    ("options", "pays"),
    [({"natural_pays": "6:5", "peek": False}, 1.2), ({"natural_pays": "1:1", "double": "9-11"}, 1)],
)
def test_twenty_ones_expectation_is_the_mean_of_its_hands(options, pays):
    game, results = brelan.load("21", packs=1, split_hands=2, **options), []
    for first, second, up, hole, report in every_deal(game):
        if is_natural(first, second):
            results.append(0 if is_natural(up, hole) else pays)
        elif "moves_without_peek" in report:
            results.append(max(report["moves_without_peek"].values()))
        else:
            results.append(-1 if is_natural(up, hole) else max(report["moves"].values()))
    assert brelan.odds(game, seen=all_but(game, SHOE))["ev"] == approx(np.mean(results))


@pytest.mark.parametrize("doubles", ["", "A,5"])
def test_the_sociable_expectation_is_the_mean_of_its_hands(doubles):
    game = brelan.load("blackjack", limit=7)
    plain, doubled = defaultdict(list), defaultdict(list)
    for first, second, up, hole, report in every_deal(game, dealer_doubles=doubles):
        did = hole[0] in doubles
        moves = report.get("moves_when_doubled" if did else "moves", report["moves"])
        lost = -1 if is_natural(first, second) else -2
        result = lost if is_natural(up, hole) else max(moves.values())
        (doubled if did else plain)[pip(first)].append(result)
    report = brelan.odds(game, seen=all_but(game, SHOE), dealer_doubles=doubles)
    level = best = 0
    for first, name in {1: "A", 5: "5", 6: "6", 10: "T"}.items():
        played, deals = sum(doubled[first]), len(plain[first] + doubled[first])
        answers = {"accept": 2 * played, "redouble": 4 * played, "give up": -len(doubled[first])}
        ev, entry = (sum(plain[first]) + max(answers.values())) / deals, report["first_cards"][name]
        assert (entry["ev"], entry["bet"]) == (approx(ev), 7 if ev > 0 else 1)
        assert entry.get("answer") == (max(answers, key=answers.get) if doubles else None)
        chance = sum(pip(card) == first for card in SHOE) / len(SHOE)
        level, best = level + chance * ev, best + chance * ev * entry["bet"]
    assert (report["dealer_edge"], report["ev_best_bets"]) == approx((-level, best))
    assert report["deal_worth"] is None


def test_a_house_rules_value_is_the_difference_that_it_makes():
    def ask(**options):
        game = brelan.load("blackjack", **options)
        return brelan.odds(game, seen=all_but(game, [*SHOE, "AD", "4S", "2S", "3S"]))

    usual = ask()
    for name in ("payoffs=false", "resplit=true", "double_on=10,11", "limit=1"):
        other, change = ask(**dict([name.split("=")])), usual["house_rules"][name]
        assert change["ev"] == approx(other["ev"] - usual["ev"])
        assert change["ev_best_bets"] == approx(other["ev_best_bets"] - usual["ev_best_bets"])
    assert usual["house_rules"]["payoffs=false"]["ev"] < 0


def test_a_natural_that_is_given_up_does_not_win_the_deal():
    report = brelan.odds(brelan.load("blackjack", split_wins_deal=False), dealer_doubles="A")
    assert report["first_cards"]["T"]["answer"] == "give up"
    # An ace and then a ten, unmatched; or a ten and then an ace, against no ace and no natural.
    ace_first = 4 * 16 * (50 * 49 - 2 * 3 * 15)
    ten_first = 16 * 4 * (47 * 49 - 15 * 3)
    passes, gain = (ace_first + ten_first) / (52 * 51 * 50 * 49), -report["ev_best_bets"]
    worth = report["deal_worth"]
    assert worth == approx(gain + (1 - passes) * worth - passes * worth)
    assert report["house_rules"]["deal_passes=rotate"]["deal_worth"] == approx(gain / 2)
    # With an ace down and a ten up he has a natural, so there is no play to chart.
    assert list(report["when_doubled"]["chart"]["hard"]["16"]) == [*"23456789", "A"]


@pytest.mark.parametrize("resplit", [False, True])
def test_a_natural_after_a_split_shortens_the_deal(resplit):
    report = brelan.odds(brelan.load("blackjack", resplit=resplit), dealer_doubles="")
    pairs = report["chart"]["pairs"]
    assert (set(pairs["A,A"].values()), set(pairs["T,T"].values())) == ({"split"}, {"stand"})

    def no_ten(hands, aces, tens, cards):
        """That none of some hands gets a ten, when an ace drawn makes another hand."""
        if not hands:
            return 1
        again = aces and aces * no_ten(hands + 1, aces - 1, tens, cards - 1)
        return (again + (cards - aces - tens) * no_ten(hands - 1, aces, tens, cards - 1)) / cards

    # The dealer's two cards from the 50 left, with no natural: aces, tens and ways.
    dealers = [(0, 0, 32 * 31), (0, 1, 2 * 16 * 32), (0, 2, 16 * 15), (1, 0, 2 * 2 * 32), (2, 0, 2)]
    split = sum(
        4 * 3 * ways * (1 - no_ten(2, (2 - aces) * resplit, 16 - tens, 48))
        for aces, tens, ways in dealers
    )
    dealt = 2 * 4 * 16 * (50 * 49 - 2 * 3 * 15)
    hands, gain = 52 * 51 * 50 * 49, -report["ev_best_bets"]
    assert report["deal_worth"] == approx(gain * hands / (2 * (dealt + split)))
    without = report["house_rules"]["split_wins_deal=false"]
    assert (without["ev"], without["deal_worth"]) == approx((0, gain * hands / (2 * dealt)))
