"""How held cards are typed, when twins in the hand and on the table must be told apart."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence

from brelan.games.bezique.parts.melds import Held, Holding
from brelan.kernel import Pack
from brelan.kernel.cards import tokens

_HELD = re.compile(r"(..)([1-8]?)")


def numbers(holding: Holding) -> dict[Held, str]:
    """The suffix to each card's name: its number, if it is on the table and has an unlike twin."""
    kinds = Counter(group[0].card for group in holding.groups)
    held = (one for group in holding.groups for one in group)
    return {one: str(one.copy) if one.copy and kinds[one.card] > 1 else "" for one in held}


def typed_cards(words: Iterable[str], pack: Pack) -> list[Held] | None:
    """The cards that some words name, `copy` being 0 where they give no number."""
    cards = []
    for word in tokens(" ".join(words)):
        match = _HELD.fullmatch(word)
        if match is None or (card := pack.find(match[1])) is None:
            return None
        cards.append(Held(card, int(match[2] or 0)))
    return cards


def fits(typed: Sequence[Held], cards: Sequence[Held], holding: Holding) -> bool:
    """Whether typed cards could mean these. A number stands for any card of its group."""
    group = {one: n for n, alike in enumerate(holding.groups) for one in alike}
    numbered = [one for one in typed if one.copy]
    return (
        sorted(one.card for one in typed) == sorted(one.card for one in cards)
        and len(set(numbered)) == len(numbered)
        and Counter(map(group.get, numbered)) <= Counter(map(group.get, cards))
    )
