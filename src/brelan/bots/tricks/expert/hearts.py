"""Black Lady and Black Jack."""

from bisect import bisect
from collections.abc import Sequence
from functools import lru_cache

from brelan.bots.expert import register_expert
from brelan.bots.tricks.expert.card_play import Aim
from brelan.bots.tricks.expert.plain import ONLY, PlainTricks
from brelan.bots.tricks.steady.hearts import unwanted
from brelan.games.tricks.black_jack import BlackJack
from brelan.games.tricks.black_lady import BROKEN, BlackLady
from brelan.kernel import HAND, Ask, Cards, Move, Table
from brelan.kernel.cards import ALONE, HEARTS, OF_SUIT, SPADES, SUIT_NAMES, rank, suit
from brelan.mechanics.tricks import TRICK, WON, Trick

_HEARTS = bytes(sorted(OF_SUIT[HEARTS]))
_DANGER = bytes(2 * rank(card) + 3 * (suit(card) == HEARTS) for card in range(256))
_PASSES = 6  # How many of a hand's worst cards are considered.


@lru_cache(maxsize=4096)
def _worst(hand: Cards, lady: int) -> int:
    return max(hand, key=lambda card: unwanted(hand, card, lady))


def _costly(lady: int) -> Cards:
    return _HEARTS + ALONE[lady]


def _throw(cards: Cards, lady: int, lady_out: bool) -> int:
    if lady_out and cards[-1] >= lady:
        return lady if lady in cards else cards[-1]
    dangers = cards.translate(_DANGER)
    return cards[dangers.index(max(dangers))]


def _follow(hand: Cards, laid: Cards, later: list[Cards], lady: int, lady_out: bool) -> int:
    """Duck as high as is safe; but take a clean trick with a high card."""
    led = laid[0] >> 4
    only = ONLY[led]
    if not (run := hand.strip(only)):
        return _throw(hand, lady, lady_out)
    if len(run) == 1:
        return run[0]
    cover = max(laid.translate(None, only))
    if lady in run:
        if cover > lady:
            return lady
        run = run.replace(ALONE[lady], b"")
    clean = lady not in laid and laid.translate(None, _HEARTS) == laid
    for other in later:
        held = other.strip(only)
        if not held or lady in held:
            clean = False
        if held and held[0] > cover:
            cover = held[0]
    if clean and len(hand) > 5 and (len(run) < 4 or not later):
        return run[-1]
    under = bisect(run, cover)
    return run[under - 1] if under or clean or not later else run[0]


def _lead(cards: Cards, later: list[Cards], lady: int, lady_out: bool) -> int:
    """A card that somebody must beat, from a short suit; and spades, to smoke out the lady."""
    choice, merit = cards[0], -99.0
    for led, only in enumerate(ONLY):
        if run := cards.strip(only):
            cover, void = 0, False
            for other in later:
                if not (held := other.strip(only)):
                    void = True
                elif held[0] > cover:
                    cover = held[0]
            if under := bisect(run, cover):
                card = lady if lady in run and lady < cover else run[under - 1]
                value = 10.0 - len(run) + 20 * (card == lady)
            else:
                card = run[0]
                value = 3 - (card & 15) / 2 - 6 * void - 4 * (led == HEARTS)
                value -= 30 * (card == lady) + 15 * (not cover)
            if led == SPADES and lady_out and card != lady:
                value += 4 if run[-1] < lady else -4
            if value > merit:
                choice, merit = card, value
    return choice


def _can_run(hand: Cards, later: list[Cards]) -> bool:
    """Whether a hand on lead can take every trick that is left."""
    for only in ONLY:
        if run := hand.strip(only):
            for other in later:
                if (held := other.strip(only)) and run[-min(len(held), len(run))] < held[-1]:
                    return False
    return True


@register_expert(BlackJack, BlackLady)
class Dodging(PlainTricks[BlackLady]):
    sample_cost = 16
    max_samples = 500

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

    def rollout_move(self, t: Table[BlackLady], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        if legal[0].verb != "pass":
            return super().rollout_move(t, ask, legal)
        self.spent += 1
        return legal[(hand := t[HAND[ask.seat]]).index(_worst(hand, self.game.lady))]

    def is_plain(self, t: Table[BlackLady]) -> bool:
        """The first trick has rules of its own."""
        return (
            any(t[WON[seat]] for seat in self.game.rounds[0]) or not self.game.options.restrictions
        )

    def card(self, t: Table[BlackLady], trick: Trick, cards: Cards) -> int:
        """To the first trick, which can cost nothing."""
        lady = self.game.lady
        return cards[-1] if cards[0] >> 4 == cards[-1] >> 4 else _throw(cards, lady, True)

    def run(self, t: Table[BlackLady], hands: list[Cards], won: list[Cards], leader: int) -> None:
        game, laid = self.game, t[TRICK]
        lady, options, costly = game.lady, game.options, _costly(game.lady)
        broken = t[BROKEN] or not self.game.options.restrictions
        lady_out = not any(lady in cards for cards in won)
        takers = {seat for seat, cards in enumerate(won) if cards.translate(None, costly) != cards}
        while laid or hands[leader]:
            order = game.rounds[leader]
            later = [hands[seat] for seat in order[len(laid) :]]
            for seat in order[len(laid) :]:
                hand = later.pop(0)
                if len(hand) == 1:
                    card = hand[0]
                elif laid:
                    card = _follow(hand, laid, later, lady, lady_out)
                else:
                    cards = hand if broken else hand.translate(None, _HEARTS) or hand
                    if options.moon and takers <= {seat} and _can_run(hand, later):
                        card = max(cards, key=rank)
                    else:
                        card = _lead(cards, later, lady, lady_out)
                hands[seat] = hand.replace(ALONE[card], b"")
                laid += ALONE[card]
            leader = order[laid.index(max(laid.translate(None, ONLY[laid[0] >> 4])))]
            if laid.translate(None, costly) != laid:
                takers.add(leader)
                lady_out = lady_out and lady not in laid
                broken = broken or options.queen_breaks or laid.translate(None, _HEARTS) != laid
            won[leader], laid = won[leader] + laid, b""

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
