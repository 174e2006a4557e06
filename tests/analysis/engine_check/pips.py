"""Twenty-One and Blackjack, played as the odds advise: by the cards held, or by the chart."""

from itertools import pairwise

import brelan
from brelan.games.banking.blackjack import HEIR
from brelan.games.banking.parts import boxes, sociable
from brelan.games.banking.parts.pips import is_soft, pips, total
from brelan.games.banking.parts.sociable_play import DoubledOnNine
from tests.analysis.engine_check.figures import all_but, chance, mean, shuffled

BET = 10


def _name(card):
    return {1: "A", 10: "T"}.get(pips(card), str(pips(card)))


def by_chart(report, cards, up, legal):
    """As a reader of the chart would play. Totals that it leaves out are plain."""
    part, row = "soft" if is_soft(cards) else "hard", str(total(cards))
    if "split" in legal:
        part, row = "pairs", f"{_name(cards[0])},{_name(cards[0])}"
    moves = [report[key][part].get(row, {}).get(_name(up)) for key in ("chart", "fallback")]
    moves += ["hit" if total(cards) < 17 else None, "stand", "claim"]
    return next(move for move in moves if move in legal)


class Adviser:
    """Asks the odds for each hand's best move, once."""

    def __init__(self, game, shoe, **rule):
        self.game, self.rule, self.known = game, rule, {}
        self.seen = all_but(game, shoe)

    def ask(self, **asked):
        return brelan.odds(self.game, seen=self.seen, **self.rule, **asked)

    def best(self, cards, up, legal, doubled=False):
        key = bytes(sorted(map(pips, cards))), pips(up), "split" in legal
        if key not in self.known:
            text = self.game.pack.text
            self.known[key] = self.ask(hand=text(cards), up=text(bytes([up])))
        report = self.known[key]
        moves = report.get("moves_when_doubled" if doubled else "moves_without_peek")
        moves = moves or report["moves"]
        return max(legal, key=lambda move: moves.get(move, -9))


def _round(game, deck, choose, first=None, insure=False):
    """The gain on a bet of one at Twenty-One."""
    state = game.new_state(0, deck)
    state.apply(f"bet {BET}")
    while not state.is_over:
        t, legal = state.table, state.legal_moves()
        if "insure" in legal:
            state.apply("insure" if insure else "decline")
        else:
            state.apply(first or choose(t[state.ask.box.cards], t[boxes.UP][0], legal))
            first = None
    return state.results()[0] / BET


def twenty_one(rng, deals, shoe, **options):
    game, shoe = brelan.load("21", deals=1, packs=1, **options), shoe.split()
    adviser = Adviser(game, shoe)
    report = adviser.ask()
    yield mean(
        "ev", report["ev"], [_round(game, shuffled(rng, shoe), adviser.best) for _ in range(deals)]
    )
    rest, gains = [card for card in shoe if card != "AS"], []
    for _ in range(deals // 8):
        first, *others = shuffled(rng, rest)
        insured, bare = (
            _round(game, [first, "AS", *others], lambda *_: "stand", insure=insure)
            for insure in (True, False)
        )
        gains.append(2 * (insured - bare))
    yield mean("insurance", report["insurance"], gains)


def twenty_one_by_chart(rng, deals, **options):
    """From a full shoe, where the chart gives up far too little to the best play to be seen."""
    game = brelan.load("21", deals=deals, chips=10**6, penetration=0, **options)
    report, state, purses = brelan.odds(game), game.new_state(rng.getrandbits(64)), []
    while not state.is_over:
        t, legal = state.table, state.legal_moves()
        if legal[0].verb == "bet":
            purses.append(state.results()[0])
            state.apply(legal[0])
        elif "insure" in legal:
            state.apply("decline")
        else:
            state.apply(by_chart(report, t[state.ask.box.cards], t[boxes.UP][0], legal))
    yield mean("ev", report["ev"], [(b - a) / BET for a, b in pairwise(purses)])


def twenty_one_moves(rng, deals, shoe, hand, up, **options):
    game, shoe, hand = brelan.load("21", deals=1, packs=1, **options), shoe.split(), hand.split()
    adviser, rest = Adviser(game, shoe), [card for card in shoe if card not in (*hand, up)]
    report = adviser.ask(hand=hand, up=up)
    for verb, claimed in report.get("moves_without_peek", report["moves"]).items():
        results = []
        while len(results) < deals:
            cards = shuffled(rng, rest)
            if not (game.options.peek and _natural(up, cards[0])):
                results.append(_round(game, [hand[0], up, hand[1], *cards], adviser.best, verb))
        yield mean(verb, claimed, results)


def _natural(one, other):
    return sorted(card[0] if card[0] not in "JQK" else "T" for card in (one, other)) == ["A", "T"]


def _hand(game, deck, rule, firsts, choose, first=None):
    """The gain on a bet of one at Blackjack, and whether the player won the deal."""
    state, doubled, stands = game.new_state(0, deck), False, rule.get("dealer_stands", 17)
    t = state.table
    while not state.is_over:
        legal, ask = state.legal_moves(), state.ask
        if legal[0].verb == "bet":
            move = "bet 1"
        elif "deal" in legal:
            doubled = _name(sociable.cards_of(t, 1)[0]) in rule.get("dealer_doubles", "")
            move = "double" if doubled else "deal"
        elif "accept" in legal:
            move = firsts[_name(sociable.cards_of(t, 0)[0])]["answer"]
        elif state.turn == 1:
            cards = sociable.cards_of(t, 1)
            soft = rule.get("dealer_hits_soft", False) and is_soft(cards)
            move = "hit" if total(cards) < stands + soft else "stand"
        elif isinstance(ask, DoubledOnNine):
            move = legal[0]
        else:
            cards, up = sociable.cards_of(t, 0, ask.hand), t[sociable.UP[1][0]][0]
            move, first = first or choose(cards, up, legal, doubled), None
        state.apply(move)
    return state.results()[0], t[HEIR] == 0


def blackjack(rng, deals, pack, rule, changed=None):
    """Under the usual house rules, or with one of the changes that the report prices."""
    game, pack = brelan.load("blackjack", 2, deals=1), pack.split()
    report = Adviser(game, pack, **rule).ask()
    claimed = {key: report[key] for key in ("ev", "ev_best_bets")}
    if changed:
        claimed = {key: n + report["house_rules"][changed][key] for key, n in claimed.items()}
        game = brelan.load("blackjack", 2, deals=1, **dict([changed.split("=")]))
    adviser, played = Adviser(game, pack, **rule), []
    firsts = (adviser.ask() if changed else report)["first_cards"]
    for _ in range(deals):
        deck = shuffled(rng, pack)  # The first card is burnt.
        won, _ = _hand(game, deck, rule, firsts, adviser.best)
        played.append((_name(game.pack.parse(deck[1])[0]), won))
    yield mean("ev", claimed["ev"], [won for _, won in played])
    best_bets = [won * firsts[first]["bet"] for first, won in played]
    yield mean("ev_best_bets", claimed["ev_best_bets"], best_bets)
    for name, on in firsts.items():
        yield mean(f"first card {name}", on["ev"], [won for first, won in played if first == name])


def blackjack_moves(rng, deals, pack, hand, up, rule, **options):
    game, pack, hand = brelan.load("blackjack", 2, deals=1, **options), pack.split(), hand.split()
    adviser, rest = Adviser(game, pack, **rule), [card for card in pack if card not in (*hand, up)]
    report, accept = (
        adviser.ask(hand=hand, up=up),
        {name: {"answer": "accept"} for name in "A23456789T"},
    )
    for key, stake in (("moves", 1), ("moves_when_doubled", 2)):
        for verb, claimed in report.get(key, {}).items():
            results = []
            while len(results) < deals:
                burnt, hole, *cards = shuffled(rng, rest)
                doubles = _name(game.pack.parse(hole)[0]) in rule.get("dealer_doubles", "")
                if not _natural(up, hole) and doubles == (stake == 2):
                    deck = [burnt, hand[0], hole, hand[1], up, *cards]
                    results.append(_hand(game, deck, rule, accept, adviser.best, verb)[0] / stake)
            yield mean(f"{key} {verb}", claimed, results)


def blackjack_deal(rng, deals):
    """The deal changes hands with some chance p, so over a long match it is worth 1/2p hands."""
    game = brelan.load("blackjack", 2, deals=1)
    report, pack = brelan.odds(game), all_but(game, [])

    def choose(cards, up, legal, doubled):
        return by_chart(report, cards, up, legal)

    passed = [_hand(game, shuffled(rng, pack), {}, {}, choose)[1] for _ in range(deals)]
    yield chance("deal_worth", -report["ev_best_bets"] / (2 * report["deal_worth"]), passed)
