"""A sound game of whist, and variants of it that each make one mistake."""

import random
from typing import Annotated

from brelan.kernel.cards import OF_SUIT, card
from brelan.rules import (
    CHIPS,
    EVERYONE,
    HAND,
    POT,
    STOCK,
    About,
    Ask,
    ChipOptions,
    Choice,
    Game,
    Pick,
    Var,
    Zone,
    deal_each,
    do,
    rank,
    suit,
)

TRICK = Zone("trick", "trick", "row", seen=EVERYONE)
WON = Zone("won", "taken", "packet", seen=EVERYONE)
TALLY = Var("tally", None, seen=EVERYONE)
ACE = card("AS")


class WhistOptions(ChipOptions, frozen=True, kw_only=True):
    cards: Annotated[int, About("How many cards each player is dealt.", 5, 9)] = 7
    loud: Annotated[bool, About("Whether tricks are announced.")] = False


class Play(Ask, frozen=True):
    def offers(self, t):
        hand = t[HAND[self.seat]]
        following = [each for each in hand if t[TRICK] and suit(each) == suit(t[TRICK][0])]
        return [Pick("play", following or hand, HAND[self.seat], TRICK)]

    def act(self, t, move):
        if t[TRICK] and suit(move.card) != suit(t[TRICK][0]):
            t.game.shown_out(t, self.seat)
        t.move(move.card, HAND[self.seat], TRICK, says="{who} played {cards}.")


class Sound(Game):
    id = name = "sound"
    summary = "Follow suit. Each trick wins a chip from the dealer."
    seats, usual_seats = range(2, 5), 4
    option_type, counts = WhistOptions, "chips"
    play = Play

    def __init_subclass__(cls):
        cls.id = cls.name = cls.__name__.lower()

    def deal(self, t):
        deal_each(t, self.options.cards)
        return self.trick(t, t.eldest)

    def trick(self, t, leader):
        return (*map(self.play, t.seats(leader)), do(self.take, leader))

    def shown_out(self, t, seat):
        t.lacks(HAND[seat], OF_SUIT[suit(t[TRICK][0])])

    def take(self, t, leader):
        best = max(each for each in t[TRICK] if suit(each) == suit(t[TRICK][0]))
        winner = t.seats(leader)[t[TRICK].index(best)]
        t.move_all(TRICK, WON[winner])
        t.pay(CHIPS[t.dealer], CHIPS[winner], 1, "Tricks")
        steps = self.after_trick(t, winner) or ()
        return (*steps, *self.trick(t, winner)) if t[HAND[winner]] else steps

    def after_trick(self, t, winner):
        return None


def is_last_trick(t, seat):
    return len(t[HAND[seat]]) == 1


class LosesACard(Sound):
    def after_trick(self, t, winner):
        t.values[WON[winner]] = t[WON[winner]][1:]


class MintsAChip(Sound):
    def after_trick(self, t, winner):
        t.values[CHIPS[winner]] += 1


class LeavesAPot(Sound):
    def after_trick(self, t, winner):
        t.pay(CHIPS[winner], POT, 1)


class StateOnTheGame(Sound):
    def after_trick(self, t, winner):
        self.last_winner = winner


TRICKS_TAKEN = []


class StateInTheModule(Sound):
    def after_trick(self, t, winner):
        TRICKS_TAKEN.append(winner)
        t[TALLY] = len(TRICKS_TAKEN)


class OwnChance(Sound):
    def after_trick(self, t, winner):
        t[TALLY] = random.random()


class ListInAVariable(Sound):
    def after_trick(self, t, winner):
        t[TALLY] = [winner]


class LambdaStep(Sound):
    def trick(self, t, leader):
        return (*map(Play, t.seats(leader)), lambda t: self.take(t, leader))


class SecretInAStep(Sound):
    def trick(self, t, leader):
        return (*super().trick(t, leader), do(self.note, t[STOCK][-1]))

    def note(self, t, top):
        return None


class SecretInASentence(Sound):
    def after_trick(self, t, winner):
        if is_last_trick(t, winner):
            t.say(f"The stock's top card was {'high' if rank(t[STOCK][-1]) > 7 else 'low'}.")


class PeekAtTheStock(Play, frozen=True):
    def offers(self, t):
        lucky = is_last_trick(t, self.seat) and t[STOCK][-1] == ACE
        return [Pick("lay" if lucky else "play", *_fields(super().offers(t)))]


class PeekAtAHand(Play, frozen=True):
    def offers(self, t):
        others = b"".join(t[HAND[seat]] for seat in t.seats() if seat != self.seat)
        lucky = is_last_trick(t, self.seat) and ACE in others
        return [Pick("lay" if lucky else "play", *_fields(super().offers(t)))]


def _fields(offers):
    return offers[0].cards, offers[0].source, offers[0].target


class PeekInThePrompt(Play, frozen=True):
    def prompt(self, t):
        return "Beware." if is_last_trick(t, self.seat) and t[STOCK][-1] == ACE else "Play."


class OffersReadTheStock(Sound):
    play = PeekAtTheStock


class OffersReadAHand(Sound):
    play = PeekAtAHand


class PromptReadsTheStock(Sound):
    play = PeekInThePrompt


class Nod(Ask, frozen=True):
    def offers(self, t):
        return [Choice("nod")]

    def act(self, t, move):
        return None


class NodAtTheStock(Nod, frozen=True):
    def offers(self, t):
        return super().offers(t) if is_last_trick(t, self.seat) and t[STOCK][-1] == ACE else None


class NodAtAnAce(Nod, frozen=True):
    def offers(self, t):
        return super().offers(t) if t[HAND[self.seat]] == bytes([ACE]) else None


class SkipReadsTheStock(Sound):
    def after_trick(self, t, winner):
        return (NodAtTheStock(winner),)


class SkipReadsOwnHand(Sound):
    def after_trick(self, t, winner):
        return (NodAtAnAce(winner),)


class ScriptReadsAHand(Sound):
    def after_trick(self, t, winner):
        other = t.left_of(winner)
        return (Nod(winner),) if is_last_trick(t, other) and ACE in t[HAND[other]] else None


class NoLacks(Sound):
    def shown_out(self, t, seat):
        return None


class NoLacksUnderAnOption(Sound):
    def shown_out(self, t, seat):
        return None if self.options.loud else super().shown_out(t, seat)


class NoLacksWhileDrawing(NoLacks):
    def after_trick(self, t, winner):
        if len(t[STOCK]) >= self.players:
            for seat in t.seats(winner):
                t.draw(STOCK, HAND[seat])


class FalseLacks(Sound):
    def shown_out(self, t, seat):
        super().shown_out(t, seat)
        t.lacks(HAND[seat], OF_SUIT[(suit(t[TRICK][0]) + 1) % 4])


class PeeksAndNoLacks(NoLacks):
    play = PeekAtTheStock


class Raises(Sound):
    def after_trick(self, t, winner):
        if is_last_trick(t, winner):
            t.say(["@0", "@1"][winner] + " led.")  # The line that fails.


class Mute(Nod, frozen=True):
    def offers(self, t):  # The offers that are empty.
        return []


class OffersNothing(Sound):
    def after_trick(self, t, winner):
        return (Mute(winner),)


class NodAgain(Nod, frozen=True):
    def act(self, t, move):
        return (self,)


class AsksForEver(Sound):
    def after_trick(self, t, winner):
        return (NodAgain(winner),)


class StepsForEver(Sound):
    def after_trick(self, t, winner):
        return (do(self.after_trick, winner),)


class LoopsForEver(Sound):
    def after_trick(self, t, winner):
        while t[WON[winner]]:
            pass


class PresentTense(Sound):
    def after_trick(self, t, winner):
        t.say(f"@{winner} has the trick.")
