"""Chemin de fer and baccarat banque as games of strategy, in the models of the literature."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import combinations_with_replacement, product
from math import prod
from typing import Any

from brelan.analysis.solve.equilibrium import Contest, Equilibrium, equilibrium
from brelan.games.banking.parts.baccarat import FREE, ON_FIVE, point
from brelan.kernel.cards import standard

Hand = tuple[int, int]

STOOD, NATURAL = "stood", "natural"
_PIPS = range(10)
_PACK = Counter(point((card,)) for card in standard())
_MOVES = ("stand", "draw")


def _fate(his: int, banks: int) -> int:
    return (his > banks) - (his < banks)


def _moves_on(total: int) -> list[str]:
    allowed = zip(_MOVES, (ON_FIVE.stand, ON_FIVE.draw), strict=True)
    return [move for move, totals in allowed if total in totals]


class _Shoe:
    """Counts the ways to deal cards. Each count is of six cards, used or not, so that all add."""

    def __init__(self, packs: int | None) -> None:
        self.left = [_PACK[pip] * (packs or 1) for pip in _PIPS]
        self.taken = int(packs is not None)
        sizes = [sum(self.left) - n * self.taken for n in range(6)]
        self.rest = [prod(sizes[n:]) for n in range(7)]  # By the number of cards dealt.

    def cards(self) -> Iterator[tuple[int, int]]:
        """Each card and its ways. It is out of the shoe until the next is asked for."""
        for pip in _PIPS:
            if ways := self.left[pip]:
                self.left[pip] -= self.taken
                yield pip, ways
                self.left[pip] += self.taken

    def hands(self) -> Iterator[tuple[Hand, int]]:
        for low, ways in self.cards():
            for high, more in self.cards():
                if low <= high:
                    yield (low, high), ways * more * (1 + (low < high))

    def banker(self, his: int, banks: int, dealt: int) -> tuple[int, int]:
        """The punter's gain if the banker stands, and what a draw adds to it."""
        standing = _fate(his, banks) * self.rest[dealt]
        drawing = sum(self.left[pip] * _fate(his, (banks + pip) % 10) for pip in _PIPS)
        return standing, drawing * self.rest[dealt + 1] - standing


def _name(hand: Hand, by_cards: bool) -> str:
    return f"{hand[0]},{hand[1]}" if by_cards else str(sum(hand) % 10)


def _proof(solved: Equilibrium) -> dict[str, Fraction]:
    return {"guaranteed": solved.guaranteed, "conceded": solved.conceded}


def chemin_de_fer(model: str, packs: int) -> dict[str, Any]:
    """Model A replaces each card and B does not; in 2 the banker sees his cards, in 3 both do."""
    shoe = _Shoe(packs if model[0] == "B" else None)
    his_cards, banks_cards = model[1] == "3", model[1] != "1"
    hands = sorted(combinations_with_replacement(_PIPS, 2), key=lambda hand: sum(hand) % 10)
    open_hands = [(low, high) for low, high in hands if len(_moves_on((low + high) % 10)) > 1]
    fives = list(dict.fromkeys(_name(hand, his_cards) for hand in open_hands))
    # Choice 0 stands for every coup in which the punter has no say.
    standing = [0] * (1 + 2 * len(fives))
    drawing = {
        (_name((low, high), banks_cards), seen): [0] * len(standing)
        for low, high in hands
        for seen in (*map(str, _PIPS), STOOD)
        if (low + high) % 10 in FREE.draw
    }
    for his, his_ways in shoe.hands():
        for banks, banks_ways in shoe.hands():
            ways, total, banks_total = his_ways * banks_ways, sum(his) % 10, sum(banks) % 10
            if max(total, banks_total) not in FREE.draw:
                standing[0] += ways * _fate(total, banks_total) * shoe.rest[4]
                continue
            name = _name(banks, banks_cards)
            for move in _moves_on(total):
                draws, choice = move == "draw", 0
                if his in open_hands:
                    choice = 1 + 2 * fives.index(_name(his, his_cards)) + draws
                for third, more in shoe.cards() if draws else [(0, 1)]:
                    stands, added = shoe.banker((total + third) % 10, banks_total, 4 + draws)
                    standing[choice] += ways * more * stands
                    drawing[name, str(third) if draws else STOOD][choice] += ways * more * added
    groups = [range(1), *(range(n, n + 2) for n in range(1, len(standing), 2))]
    solved = equilibrium(Contest(groups, standing, list(drawing.values()), shoe.rest[0]))
    banker: dict[str, dict[str, Fraction]] = defaultdict(dict)
    for (name, seen), chance in zip(drawing, solved.draws, strict=True):
        banker[name][seen] = chance
    return {
        "model": model,
        "packs": packs if shoe.taken else None,
        "value": solved.value,
        "player": dict(zip(fives, solved.choices[2::2], strict=True)),
        "banker": dict(banker),
        "best_response": _proof(solved),
    }


def _one_hand(on_five: str, banks: int) -> dict[str, list[int]]:
    """By what the banker sees of a hand: its ways, its gain if he stands, and what a draw adds."""
    shoe = _Shoe(None)
    seen = {sight: [0, 0, 0] for sight in (*map(str, _PIPS), STOOD, NATURAL)}
    for hand, ways in shoe.hands():
        total = sum(hand) % 10
        moves = _moves_on(total)
        draws = (on_five if len(moves) > 1 else "".join(moves)) == "draw"
        for third, more in shoe.cards() if draws else [(0, shoe.rest[5])]:
            gains = shoe.banker((total + third) % 10, banks, 5)
            if not moves or banks not in FREE.draw:  # A natural is settled on two cards each.
                gains = _fate(total, banks) * shoe.rest[5], 0
            sums = seen[str(third) if draws else STOOD if moves else NATURAL]
            for n, each in enumerate((1, *gains)):
                sums[n] += ways * more * each
    return seen


def baccarat_banque(theta: Fraction) -> dict[str, Any]:
    """The punters agree on a joint lottery for their fives; `theta` is the right hand's share."""
    shoe = _Shoe(None)
    plans = list(product(_MOVES, repeat=2))
    right_share, left_share = theta.numerator, theta.denominator - theta.numerator
    totals: Counter[int] = Counter()
    for hand, ways in shoe.hands():
        totals[sum(hand) % 10] += ways
    standing = [0] * len(plans)
    drawing: dict[tuple[str, str, str], list[int]] = defaultdict(lambda: [0] * len(plans))
    for banks, ways in sorted(totals.items()):
        hands = {move: _one_hand(move, banks).items() for move in _MOVES}
        for choice, plan in enumerate(plans):
            for (right_seen, right), (left_seen, left) in product(*map(hands.__getitem__, plan)):
                stands, added = (
                    ways * (right_share * right[n] * left[0] + left_share * left[n] * right[0])
                    for n in (1, 2)
                )
                standing[choice] += stands
                if banks in FREE.draw and not right_seen == left_seen == NATURAL:
                    drawing[str(banks), right_seen, left_seen][choice] = added
    scale = theta.denominator * shoe.rest[5] ** 9  # Three cards to each of three hands.
    solved = equilibrium(Contest([range(len(plans))], standing, list(drawing.values()), scale))
    banker: dict[str, dict[str, dict[str, Fraction]]] = {}
    for (total, right_seen, left_seen), chance in zip(drawing, solved.draws, strict=True):
        banker.setdefault(total, {}).setdefault(right_seen, {})[left_seen] = chance
    return {
        "theta": theta,
        "value": solved.value,
        "players": dict(zip(map(",".join, plans), solved.choices, strict=True)),
        "banker": banker,
        "best_response": _proof(solved),
    }
