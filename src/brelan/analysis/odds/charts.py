"""What both forms of blackjack share: checking the cards, and the strategy chart."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import TypeAlias

from brelan.analysis.odds.pip_hands import NAMES, NATURAL, PAIRINGS, Ints
from brelan.analysis.odds.question import Question, Report
from brelan.games.banking.parts.pips import PIPS, is_soft, total
from brelan.kernel import BadOption, Cards
from brelan.kernel.errors import BadCard

# By the up card and the player's two: their chance, and each move's expected value.
Deals: TypeAlias = Mapping[tuple[int, Cards], tuple[float, dict[str, float]]]

_MAY_BE_BARRED = ("double", "surrender")  # Neither is allowed on three cards or more.


def best(moves: Mapping[str, float]) -> str:
    return max(moves, key=moves.__getitem__)


def fallback(moves: Mapping[str, float]) -> str:
    """The best move where neither a double nor a surrender is allowed."""
    return best({verb: value for verb, value in moves.items() if verb not in _MAY_BE_BARRED})


def held(asked: Question) -> tuple[Cards, int] | None:
    """The pips of the hand and of the up card, if one hand is asked about."""
    if not asked.hand and not asked.up:
        return None
    if len(asked.hand) < 2 or len(asked.up) != 1:
        raise BadOption("Give a `hand` of two cards or more, and one card `up` for the dealer.")
    hand = bytes(sorted(asked.hand.translate(PIPS)))
    if sum(hand) > 21:
        raise BadCard(f"That hand is bust, on {sum(hand)}, so it has no moves.")
    return hand, PIPS[asked.up[0]]


def require_pips(cards: Cards, hands: int, dealer_stands: int = 17) -> None:
    """Refuse a shoe that could run out in the round: a hand can use 30 pips before it is bust."""
    needed, pips = dealer_stands + (21 if hands == 1 else 30 * hands), sum(cards.translate(PIPS))
    if pips < needed:
        raise BadCard(
            f"The cards are exhausted: those not seen count {pips} in all, and it takes {needed} "
            f"to be sure of finishing {'the hand' if hands == 1 else f'{hands} split hands'}. "
            "Name fewer as seen."
        )


def dealt(shoe: Ints, up: int) -> Iterator[tuple[Cards, float]]:
    """Each two cards that the player may hold, with the chance of them and of the up card."""
    left, cards = shoe.tolist(), int(shoe.sum())
    chance = left[up] / (cards * (cards - 1) * (cards - 2))
    left[up] -= 1
    for hand in PAIRINGS:
        low, high = hand
        if ways := left[low] * (left[low] - 1 if low == high else 2 * left[high]):
            yield hand, chance * ways


def chart(deals: Deals) -> Report:
    """The best first move by total, its fallback, and the hands that do better with another."""
    cells: dict[tuple[str, int, int], list[Cards]] = {}
    for up, hand in deals:
        if hand[0] == hand[1]:
            cells["pairs", hand[0], up] = [hand]
        elif hand != NATURAL:
            part = "soft" if is_soft(hand) else "hard"
            cells.setdefault((part, total(hand), up), []).append(hand)
    rows: Report = {"hard": {}, "soft": {}, "pairs": {}}
    fallbacks: Report = {part: {} for part in rows}
    exceptions = []
    for part, row, up in sorted(cells, key=lambda cell: [(n - 2) % 30 for n in cell[1:]]):
        weighted: Counter[str] = Counter()
        for hand in cells[part, row, up]:
            chance, moves = deals[up, hand]
            weighted.update({verb: chance * value for verb, value in moves.items()})
        name = f"{NAMES[row]},{NAMES[row]}" if part == "pairs" else str(row)
        usual = rows[part].setdefault(name, {})[NAMES[up]] = best(weighted)
        if usual in _MAY_BE_BARRED:
            fallbacks[part].setdefault(name, {})[NAMES[up]] = fallback(weighted)
        for hand in cells[part, row, up]:
            moves = deals[up, hand][1]
            if moves[verb := best(moves)] > moves[usual] + 1e-12:
                cards = f"{NAMES[hand[1]]},{NAMES[hand[0]]}"
                exceptions.append({"hand": cards, "up": NAMES[up], "move": verb})
                if verb in _MAY_BE_BARRED:
                    exceptions[-1]["fallback"] = fallback(moves)
    return {"chart": rows, "fallback": fallbacks, "exceptions": exceptions}
