"""Twenty-One: the expected value of each move, and of a round under the best play."""

from fractions import Fraction

from brelan.analysis.odds import charts
from brelan.analysis.odds.best_play import Play, Rules
from brelan.analysis.odds.pip_hands import NATURAL, VALUES, Dealer, counts_of, drawing_rule
from brelan.analysis.odds.question import Question, Report
from brelan.games.banking.parts.boxes import allowed_plays
from brelan.games.banking.parts.pips import total
from brelan.games.banking.twenty_one import TwentyOne
from brelan.kernel import Cards
from brelan.kernel.errors import BadCard

_SPLITS = "A split hand is played as the same cards would be if not split."


def _rules(game: TwentyOne, peek: bool) -> Rules:
    def verbs(first: int, second: int, split: bool) -> list[str]:
        return allowed_plays(game.options, bytes((first, second)), int(split), affords=True)

    def most_hands(value: int) -> int:
        return game.options.split_hands if "split" in verbs(value, value, True) else 2

    return Rules(verbs=verbs, most_hands=most_hands, peek=peek)


def _moves(game: TwentyOne, play: Play, hand: Cards) -> dict[str, float]:
    if hand == NATURAL:
        wins, to = map(int, game.options.natural_pays.split(":"))
        return {"stand": float(play.live[play.hands.number[hand]]) * wins / to}
    if len(hand) > 2:
        return play.values(hand, ("stand", "hit") if total(hand) < 21 else ("stand",))
    verbs = play.rules.verbs(hand[0], hand[1], False)
    moves = play.values(hand, verbs)
    if "split" in verbs:
        moves["split"] = play.split(hand[0], int(play.dealer.shoe[hand[0]]) - 2)
    return moves


def odds(game: TwentyOne, asked: Question) -> Report:
    cards, options, one = asked.left + asked.hand + asked.up, game.options, charts.held(asked)
    shoe, hits = counts_of(cards), drawing_rule(game.dealer_hits)
    may_split = one is None or one[0] == one[0][:1] * 2
    charts.require_pips(cards, min(options.split_hands, int(shoe.max())) if may_split else 1)
    if one:
        return _one_hand(game, asked, one[0], Dealer(shoe, one[1], hits))
    ev, deals, rules = 0.0, {}, _rules(game, options.peek)
    for up in (value for value in VALUES if shoe[value]):
        play = Play(rules, Dealer(shoe, up, hits))
        for hand, chance in charts.dealt(shoe, up):
            moves, number = _moves(game, play, hand), play.hands.number[hand]
            if play.risk[number]:  # Otherwise the hand is never played.
                deals[up, hand] = chance, moves
            # Without a peek, the loss to a natural is in each move's value already.
            lost = play.natural[number] * (options.peek and hand != NATURAL)
            ev += chance * (max(moves.values()) - float(lost))
    return {
        "ev": ev,
        "insurance": Fraction(3 * int(shoe[10]), len(cards) - 1) - 1 if shoe[1] else None,
        **charts.chart(deals),
        "notes": ["One round, with the best play for the cards held and no insurance.", _SPLITS],
    }


def _one_hand(game: TwentyOne, asked: Question, hand: Cards, dealer: Dealer) -> Report:
    play = Play(_rules(game, peek=True), dealer)
    live = float(play.live[play.hands.number[hand]])
    if not live:
        raise BadCard("Every card left would give the dealer a natural.")
    moves = {verb: value / live for verb, value in _moves(game, play, hand).items()}
    report: Report = {"moves": moves, "best": charts.best(moves), "notes": []}
    if dealer.naturals and not game.options.peek:
        unpeeked = _moves(game, Play(_rules(game, peek=False), dealer), hand)
        report |= {"moves_without_peek": unpeeked, "best": charts.best(unpeeked)}
        report["notes"].append("The dealer has not looked, so the best move allows for a natural.")
    if 10 in dealer.naturals and len(hand) == 2:
        report["insurance"] = Fraction(3 * int(counts_of(asked.left)[10]), len(asked.left)) - 1
    report["notes"] += [_SPLITS] * ("split" in moves)
    return report
