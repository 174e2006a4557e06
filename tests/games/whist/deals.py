"""Deals contrived to end as a test needs, and reading their scores."""

import random
from typing import NamedTuple

import brelan
from brelan.kernel import POT
from brelan.kernel.cards import parse, rank, suit
from brelan.kernel.events import Scored
from brelan.mechanics.tricks import WON
from brelan.scene.drawing import draw_scene
from tests.support import dealt, start_deals


def hand(text):
    """`AK2.Q3..T9` as cards: spades, hearts, diamonds, clubs."""
    return " ".join(r + s for ranks, s in zip(text.split("."), "SHDC", strict=True) for r in ranks)


def deck(*hands, then=""):
    return dealt(*map(hand, hands), then=then)


ALL = "AKQJT98765432"
ONE_SUIT_EACH = deck(f"{ALL}...", f".{ALL}..", f"..{ALL}.", f"...{ALL}")
MIXED = deck("AKQJ.T98.765.432", "432.AKQJ.T98.765", "765.432.AKQJ.T98", "T98.765.432.AKQJ")


def calls(text):
    """`1H pass double` as moves."""
    return ";".join(f"bid {c}" if c[0].isdigit() else c for c in text.split())


class Deal(NamedTuple):
    """After `moves`, the seats of `taken` take so many tricks. A move `?` is made at random."""

    moves: str
    taken: dict
    holds: dict | None = None  # Cards that some seats are dealt.
    trumps: str = ""
    honours: str = ""  # The trump A, K, Q and J that the first seats of `taken` win, if it matters.


def contrive(name, *deals, seed=1, **options):
    """Search the deals and plays, at random, for a match that goes as described."""
    game, rng = brelan.load(name, **options), random.Random(0)
    decks, moves = [], []
    for number, deal in enumerate(deals):
        for _ in range(3000):
            stack = _stack(game, deal, number, rng)
            state = start_deals(name, None, [*decks, stack], seed, **options)
            for move in moves:
                state.apply(move)
            made = _play(state, deal, rng)
            table = state.table if state.is_over else state.table.closed
            if _fits(table, deal):
                break
        else:
            raise AssertionError(f"No deal was found for {deal}.")
        decks.append(stack)
        moves += made
    return state


def _fits(table, deal):
    won = [b"".join(table[WON[seat]] for seat in seats) for seats in deal.taken]
    if [len(cards) // 4 for cards in won] != list(deal.taken.values()):
        return False
    top = parse(" ".join(rank + deal.trumps for rank in "AKQJ")) if deal.honours else b""
    return not top or set(top) & set(won[0]) == set(parse(deal.honours))


def _stack(game, deal, number, rng):
    """A deck that gives the first seats of `taken` about the strength they need."""
    size = 12 if len(game.pack) == 54 else 13
    hands = [list(parse((deal.holds or {}).get(seat, ""))) for seat in range(game.players)]
    rest = [card for card in game.pack.cards if not any(card in held for held in hands)]
    seats, tricks = next(iter(deal.taken.items()), ((), 0))
    lean = rng.random() * (tricks / 13 - len(seats) / game.players) * 4
    trumps = "CDHS".find(deal.trumps or "N")
    rest.sort(key=lambda c: lean * (rank(c) + 6 * (suit(c) == trumps)) + rng.gauss(0, 3))
    for group in (seats, range(game.players)):
        places = [seat for seat in group for _ in range(size - len(hands[seat]))]
        for seat in rng.sample(places, len(places)):
            hands[seat].append(rest.pop())
    eldest = number % game.players
    texts = [game.pack.text(held) for held in hands[eldest:] + hands[:eldest]]
    return dealt(*texts, then=game.pack.text(rng.sample(rest, len(rest))))


def _play(state, deal, rng):
    before, made = state.table.deals_played, []
    script = [move.strip() for move in deal.moves.split(";")]
    kept = parse(" ".join((deal.holds or {}).values()))
    while state.table.deals_played == before:
        move = script.pop(0) if script else rng.choice(state.legal_moves())
        if move == "?":
            move = rng.choice([m for m in state.legal_moves() if m.card not in kept])
        state.apply(move)
        made.append(move)
    assert not script
    return made


def sheet(state, side):
    """A side's points below the line, and above it, leaving out any for an unfinished rubber."""
    lines = [e for e in state.view(None).events if isinstance(e, Scored) and e.side == side]
    below = sum(line.points for line in lines if "below the line" in line.why)
    return below, sum(line.points for line in lines if "unfinished" not in line.why) - below


def chips(state):
    """Each seat's winnings as the latest deal ended, and the pool."""
    table = state.table if state.is_over else state.table.closed
    return state.game.results(table), table[POT]


def scene(state, seat=0):
    return draw_scene(state.view(seat))


def samples(state, seat, zone, number=20):
    """What a zone holds in some of a seat's samples, each as a set of cards."""
    view = state.view(seat)
    tables = (view.sample(seed).table for seed in range(number))
    return [set(state.game.pack.text(table[zone]).split()) for table in tables]
