"""Black Lady and Black Jack."""

import random

from brelan.bots.steady import register_steady
from brelan.bots.tricks.steady.card_play import CardPlay
from brelan.bots.tricks.steady.hands import own_cards
from brelan.games.tricks.black_jack import BlackJack
from brelan.games.tricks.black_lady import BlackLady
from brelan.kernel import Cards, Move, View
from brelan.kernel.cards import HEARTS, SPADES, rank, suit
from brelan.mechanics.tricks import WON

_GUARDS = 4  # With this many lower spades, the penalty card is safe to keep.


@register_steady(BlackJack, BlackLady)
def hearts(view: View[BlackLady], rng: random.Random) -> Move:
    if view.legal_moves()[0].verb == "pass":
        hand, lady = own_cards(view), view.game.lady
        return max(view.legal_moves(), key=lambda move: unwanted(hand, move.card, lady))
    play = CardPlay(view)
    if _must_stop_a_moon(view, play):
        return play.move(play.to_win())
    return play.move(min(play.legal, key=lambda card: _cost(view.game, play, card)))


def unwanted(hand: Cards, card: int, lady: int) -> float:
    """A card's priority for passing: unguarded high spades, then high cards of short suits."""
    run = [each for each in hand if suit(each) == suit(card)]
    if suit(card) == SPADES:
        exposed = card >= lady and sum(each < lady for each in run) < _GUARDS
        return 30 + (card == lady) if exposed else 0
    low = sum(rank(each) < 6 for each in run)
    return rank(card) + 2 * (suit(card) == HEARTS) - 1.5 * low - 0.7 * len(run)


def _must_stop_a_moon(view: View[BlackLady], play: CardPlay) -> bool:
    """Whether the seat winning this costly trick has taken every penalty so far, and many."""
    game = view.game
    if not (game.options.moon and play.trick and game.penalty(play.trick)):
        return False
    taken = [game.penalty(view.table[WON[seat]]) for seat in range(game.players)]
    return sum(taken) == taken[play.winning().seat] >= game.lady_costs + 6


def _cost(game: BlackLady, play: CardPlay, card: int) -> float:
    """The penalties a card is likely to bring now, less the trouble it saves later."""
    lady, trick = game.lady, play.trick + bytes((card,))
    led = play.ranks.cards[suit(trick[0])]
    points: float = game.penalty(trick)
    for hand in play.later:
        has_lady = game.lady_costs * play.holds[hand].get(lady, 0)
        void = play.lacking(hand, led)
        points += void * (1 + has_lady) + (1 - void) * (suit(trick[0]) == HEARTS)
        points += has_lady * (lady in led and card > lady)
    relief = play.danger(card) * (1.6 if suit(card) == HEARTS else 1.2)
    if card == lady:
        # Leading it is a gamble: kept, it may yet be thrown on another suit.
        relief += 0.4 * game.lady_costs * bool(play.trick)
    elif suit(card) == SPADES and lady in play.out:
        relief += 2 if card > lady else 0.3 * (not play.trick)
    elif suit(card) == SPADES and lady in play.hand:
        relief -= 1  # It guards the penalty card.
    return play.risk(card) * (points + 0.3) - relief
