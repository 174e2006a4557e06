"""The parlour games. Bango and Beggar My Neighbor offer no choice, so they need nothing."""

from collections.abc import Sequence

from brelan.bots.advice import Advice, Rated
from brelan.bots.expertise import expert_in
from brelan.bots.judgement.parlour import REFLEXES, lead_worth
from brelan.bots.search import Expertise
from brelan.games.parlour import barnyard, boodle
from brelan.kernel import HAND, Amount, Ask, Move, Table, count
from brelan.kernel.cards import SUIT_NAMES, suit

_SHARPER = 0.85  # Of steady's time to call. An alert player can still be first.


@expert_in(barnyard.Barnyard)
class Barnyard(Expertise[barnyard.Barnyard]):
    """It never names the wrong animal, but it takes a person's time to call."""

    def advise(self) -> Advice:
        t, (passing, *_) = self.view.table, self.view.legal_moves()
        rival = barnyard.matched(t).get(self.seat)
        if rival is None:
            return Advice((Rated(passing),), "The new card makes no match of yours, so keep quiet.")
        call = self.view.offers[1 + barnyard.rivals(t, self.seat).index(rival)]
        if isinstance(call, Amount):
            quickest, slowest, _ = REFLEXES[self.game.options.reflexes]
            ms = round(_SHARPER * self.rng.randint(quickest, slowest))
            if ms > call.high:
                return Advice(
                    (Rated(passing),), "You have a match, but too little time to call it."
                )
            move = call.move(ms)
        else:
            move = call.moves(self.game.pack)[0]
        animal = t[barnyard.NAMES][rival]
        return Advice((Rated(move),), f"Your card matches that of @{rival}, who is the {animal}.")


@expert_in(boodle.Boodle)
class Boodle(Expertise[boodle.Boodle]):
    most_deals = 200

    def candidates(self, steady: Move) -> Sequence[Move]:
        # Of the bids only the least is tried: a higher one can wait until it is outbid.
        moves = self.view.legal_moves()
        return (moves[0], moves[-1]) if moves[0].verb == "bid" else moves

    def quick(self, t: Table[boodle.Boodle], ask: Ask, legal: tuple[Move, ...]) -> Move | None:
        if not isinstance(ask, boodle.Lead):
            return None
        self.spent += 10  # A lead brings a whole run.
        hand = t[HAND[ask.seat]]
        return max(legal, key=lambda move: lead_worth(t, hand, move.card))

    def reason(self, move: Move) -> str:
        t = self.view.table
        hand = t[HAND[self.seat]]
        prizes = [
            card for card in self.game.boodle_cards if card in hand and t[boodle.BOODLE[card]]
        ]
        if move.verb == "play":
            if ahead := [card for card in prizes if suit(card) == suit(move.card)]:
                card = min(ahead)
                chips = count(t[boodle.BOODLE[card]], "chip")
                if card == move.card:
                    return f"It takes the {chips} on {t.signs(card)} at once."
                run = f"A run in {SUIT_NAMES[suit(card)]}"
                return f"{run} may reach your {t.signs(card)}, for {chips}."
            sheds = next(n for n in range(1, 14) if move.card + n not in hand)
            return f"It sheds {sheds} of your cards in a row." if sheds > 1 else ""
        mine = sum(t[boodle.BOODLE[card]] for card in prizes)
        held = f"boodle cards worth {count(mine, 'chip')}" if mine else "no boodle card"
        then = {
            "swap": "and the spare is likely to do better",
            "keep": "and the spare is not likely to do better",
            "bid": f"and the spare is worth {move.amount} to you",
            "pass": "and the spare is not worth its price to you",
        }
        return f"You hold {held}, {then[move.verb]}."
