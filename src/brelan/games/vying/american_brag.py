"""American Brag."""

from brelan.games.vying.brag import Brag
from brelan.rules import ACE, JACK, Cards, Value, rank, standard

THREE_BRAGGERS = (3, ACE + 1, 3)


class AmericanBrag(Brag):
    id = "american-brag"
    name = "American Brag"
    summary = "Brag with every jack and nine wild, where a bragger beats a natural card."
    braggers = standard((9, JACK))
    braggers_named = "Jacks and nines"

    def value(self, cards: Cards) -> Value:
        """How many of a kind, their rank, how many are braggers, and the odd cards."""
        plain = [rank(card) for card in cards if card not in self.braggers]
        if not plain:
            return THREE_BRAGGERS
        best = max(plain, key=lambda each: (plain.count(each), each))
        odd = sorted((each for each in plain if each != best), reverse=True)
        return len(cards) - len(odd), best, len(cards) - len(plain), *odd

    def bragger_decider(self, value: Value, beaten: Value) -> str:
        return "more braggers" if value[2] != beaten[2] else ""

    def name_of(self, value: Value) -> str:
        return "three braggers" if value == THREE_BRAGGERS else super().name_of(value)
