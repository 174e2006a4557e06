"""The parlour games. Bango and Beggar My Neighbor offer no choice, so they need nothing."""

from collections.abc import Sequence

from brelan.bots.advice import Advice, Rated
from brelan.bots.expert import register_expert
from brelan.bots.parlour.steady import REFLEXES, lead_worth, next_bid
from brelan.bots.search import Expert
from brelan.games.parlour import barnyard, boodle
from brelan.kernel import HAND, Amount, Ask, Move, Table, count
from brelan.kernel.cards import ACE, SUIT_NAMES, rank, suit
from brelan.kernel.events import Moved

_SHARPER = 0.85  # Of steady's time to call. An alert player can still be first.


@register_expert(barnyard.Barnyard)
class Barnyard(Expert[barnyard.Barnyard]):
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


@register_expert(boodle.Boodle)
class Boodle(Expert[boodle.Boodle]):
    max_samples = 200

    def candidates(self, steady: Move) -> Sequence[Move]:
        bid, moves = self.view.offers[0], self.view.legal_moves()
        if not isinstance(bid, Amount):
            return moves
        # One bid is tried, since a higher can wait until it is outbid.
        return (moves[-1],) if steady.verb == "bid" else (bid.move(next_bid(bid)),)

    def rollout_move(
        self, t: Table[boodle.Boodle], ask: Ask, legal: tuple[Move, ...]
    ) -> Move | None:
        if not isinstance(ask, boodle.Lead):
            return None
        self.spent += 10  # A lead brings a whole run.
        hand = t[HAND[ask.seat]]
        return max(legal, key=lambda move: lead_worth(t, hand, move.card))

    def reason(self, move: Move) -> str:
        if move.verb == "play":
            return self.why_lead(move.card)
        t = self.view.table
        mine = sum(t[boodle.BOODLE[card]] for card in t[HAND[self.seat]])
        held = f"boodle cards worth {count(mine, 'chip')}" if mine else "no boodle card"
        then = {
            "swap": "and the spare is likely to do better",
            "keep": "and the spare is not likely to do better",
            "bid": f"and the spare is likely to gain you more than {count(move.amount, 'chip')}",
            "pass": "and the spare is not worth its price to you",
        }
        return f"You hold {held}, {then[move.verb]}."

    def reach(self, lead: int) -> range:
        """The longest run that a lead may bring, given the cards known to be played or dead."""
        t = self.view.table
        gone = {*t[boodle.PLAYED], *t[boodle.RUN]}
        for event in self.view.deal_events():
            if isinstance(event, Moved) and event.target is boodle.DEAD:
                gone.update(event.cards)
        ace = lead + ACE - rank(lead)
        return range(lead, min(gone & {*range(lead, ace + 1)}, default=ace + 1))

    def why_lead(self, lead: int) -> str:
        t, run = self.view.table, self.reach(lead)
        hand, a_run = t[HAND[self.seat]], f"A run in {SUIT_NAMES[suit(lead)]}"
        ours = [card for card in run if card in hand]
        sheds = next(n for n in range(1, 14) if lead + n not in hand)
        prizes = [(c, t.signs(c), t[boodle.BOODLE[c]]) for c in ours]
        prizes += [
            (c, self.game.layout[boodle.RUN_PRIZE], t[boodle.RUN_PRIZE])
            for c in ours
            if rank(c) == self.game.run_top and c - 1 in ours and c - 2 in ours
        ]
        if won := min((prize for prize in prizes if prize[2]), default=None):
            card, name, chips = won
            if card < lead + sheds:
                return f"It takes the {count(chips, 'chip')} on {name} at once."
            return f"{a_run} may reach your {name}, for {count(chips, 'chip')}."
        if sheds > 1:
            return f"It sheds {sheds} of your cards in a row."
        if len(run) == 1:
            return "Nobody can follow it, so the run stops with you."
        if run[-1] in hand:
            return f"{a_run} may reach your {t.signs(run[-1])}, and stop with you."
        if ours[1:]:
            return f"{a_run} may let you shed {t.signs(ours[1:])} as well."
        if not any(t[boodle.BOODLE[card]] for card in run):
            return "It cannot bring anyone else to a boodle card."
        return ""
