"""Black Lady and Black Jack."""

from collections.abc import Sequence
from functools import lru_cache

from brelan.bots.expertise import expert_in
from brelan.bots.expertise._tricks import Aim, TrickPlay
from brelan.bots.judgement.tricks.hearts import unwanted
from brelan.games.tricks.black_lady import BlackLady
from brelan.kernel import HAND, Ask, Cards, Move, Table
from brelan.kernel.cards import HEARTS, OF_SUIT, SPADES, SUIT_NAMES, SUITS, rank, suit
from brelan.mechanics.tricks import TRICK, WON, Trick

_ONLY = [bytes(card for card in range(256) if card not in OF_SUIT[s]) for s in SUITS]
_PASSES = 6  # How many of a hand's worst cards are considered.


@expert_in(BlackLady)
class Dodging(TrickPlay[BlackLady]):
    def aim(self, t: Table[BlackLady], number: int) -> Aim:
        return "lose"

    def points(self, ranks: object) -> tuple[tuple[int, int], ...]:
        return ((self.game.lady, 1),)

    def candidates(self, steady: Move) -> Sequence[Move]:
        if steady.verb != "pass":
            return super().candidates(steady)
        hand, lady = self.view.table[HAND[self.seat]], self.game.lady
        worst = sorted(self.view.legal_moves(), key=lambda move: -unwanted(hand, move.card, lady))
        return worst[:_PASSES]

    def quick(self, t: Table[BlackLady], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        if legal[0].verb != "pass":
            return super().quick(t, ask, legal)
        self.spent += 1
        return legal[(hand := t[HAND[ask.seat]]).index(_worst(hand, self.game.lady))]

    def card(self, t: Table[BlackLady], trick: Trick, cards: Cards) -> int:
        values, lady = t.values, self.game.lady
        laid: Cards = values.get(TRICK, b"")
        later = [values[hand.zone] for hand in trick.hands[len(laid) + 1 :]]
        me = trick.hands[len(laid)]
        if not laid:
            return self._lead(t, me.seat, cards, later)
        led = laid[0] >> 4
        best, last = max(laid.translate(None, _ONLY[led])), not later
        if cards[0] >> 4 != led:
            return self._throw(t, cards)
        if lady in cards and best > lady:
            return lady
        cards = cards.replace(bytes((lady,)), b"")
        cover, clean = best, not self.game.penalty(laid)
        for hand in later:
            held = hand.translate(None, _ONLY[led])
            clean = clean and bool(held) and lady not in held
            cover = max(cover, held[0]) if held else cover
        if clean and led != HEARTS and (last or len(cards) < 4) and len(values[me.zone]) > 5:
            return cards[-1]
        under = [card for card in cards if card < cover]
        return under[-1] if under else cards[-1] if last or clean else cards[0]

    def _throw(self, t: Table[BlackLady], cards: Cards) -> int:
        lady = self.game.lady
        if lady in cards:
            return lady
        if cards[-1] > lady and any(lady in t.values[HAND[s]] for s in range(self.game.players)):
            return cards[-1]
        return max(cards, key=_DANGER.__getitem__)

    def _lead(self, t: Table[BlackLady], seat: int, cards: Cards, later: list[Cards]) -> int:
        lady = self.game.lady
        if self.game.options.moon and self._can_shoot(t, seat, later):
            return max(cards, key=rank)
        choice, merit = cards[0], -99.0
        for led, only in enumerate(_ONLY):
            if run := cards.translate(None, only):
                held = [hand.translate(None, only) for hand in later]
                cover = max([each[0] for each in held if each], default=0)
                low = run[0]
                if low < cover:
                    value = 10.0 - len(run)
                    under = [each for each in run if each < cover]
                    card = lady if lady in under else under[-1]
                    value += 20 * (card == lady)
                else:
                    card, value = low, 3 - rank(low) / 2 - 6 * (not all(held)) - 4 * (led == HEARTS)
                    value -= 30 * (low == lady) + 15 * (not cover)
                if led == SPADES and card != lady:
                    out = any(lady in each for each in held)
                    value += 4 * (out and run[-1] < lady) - 4 * (run[-1] >= lady)
                if value > merit:
                    choice, merit = card, value
        return choice

    def _can_shoot(self, t: Table[BlackLady], seat: int, later: list[Cards]) -> bool:
        """Whether nobody else has had a penalty, and every trick that is left can be run."""
        hand, theirs = t.values[HAND[seat]], b"".join(later)
        for only in _ONLY:
            if (run := hand.translate(None, only)) and (out := theirs.translate(None, only)):
                rounds = max([len(each.translate(None, only)) for each in later])
                if run[-min(rounds, len(run))] < max(out):
                    return False
        game = self.game
        return not any(game.penalty(t[WON[other]]) for other in t.seats(seat)[1:])

    def reason(self, move: Move) -> str:
        t, game, card = self.view.table, self.game, move.card
        sign, lady = t.signs(card), t.signs(game.lady)
        if move.verb == "pass":
            run = [each for each in t[HAND[self.seat]] if suit(each) == suit(card)]
            if card == game.lady:
                return f"{lady} costs {game.lady_costs}, and is safer in somebody else's hand."
            if card > game.lady:
                return f"{sign} could be forced to capture {lady}."
            if len(run) <= 3:
                return f"Passing {sign} shortens your {SUIT_NAMES[suit(card)]}, for discards later."
            return f"{sign} is likely to win a trick that you do not want."
        taken = [game.penalty(t[WON[seat]]) for seat in range(game.players)]
        wins = t[TRICK] and self.ranking(t).winner(t[TRICK] + bytes((card,))) == len(t[TRICK])
        costly = game.penalty(t[TRICK] + bytes((card,)))
        if game.options.moon and sum(taken) == max(taken) > game.lady_costs:
            shooter = taken.index(max(taken))
            if shooter != self.seat and wins and costly:
                return f"@{shooter} has had every penalty so far, and {sign} can stop the moon."
        if card == game.lady and t[TRICK] and not wins:
            return f"This puts {lady}, and its {game.lady_costs} points, on somebody else's trick."
        if wins and len(t[TRICK]) == game.players - 1 and not costly:
            return f"The trick has no penalty in it, so this is a free chance to be rid of {sign}."
        return super().reason(move)


_DANGER = bytes(2 * rank(card) + 3 * (suit(card) == HEARTS) for card in range(256))


@lru_cache(maxsize=4096)
def _worst(hand: Cards, lady: int) -> int:
    return max(hand, key=lambda card: unwanted(hand, card, lady))
