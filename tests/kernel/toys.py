"""Small games that try the kernel where the catalogue does not."""

from brelan.kernel import EVERYONE, HAND, OWNER, STOCK, Ask, Choice, Game, Var, do
from brelan.mechanics.dealing import deal_each

DECLARED = Var("declared", "", seen=OWNER, among=("high", "low", "both"))
PEEK = Var("peek", 0, seen=EVERYONE)


class Declare(Ask, frozen=True):
    def offers(self, t):
        return [Choice(way) for way in DECLARED.among]

    def act(self, t, move):
        t[DECLARED[self.seat]] = move.verb


class Sealed(Game):
    """Three seats declare in secret."""

    id = name = "sealed"
    seats = (3,)
    usual_seats = 3

    def deal(self, t):
        return (do(deal_each, 5), self.slip, *map(Declare, t.seats()), self.open_up, Declare(0))

    def slip(self, t):
        return None

    def open_up(self, t):
        for seat in t.seats():
            t.reveal(DECLARED[seat])


class LeaksInWords(Sealed):
    def slip(self, t):
        t.say(f"@0 held {t.signs(t[HAND[0]])}.")


class LeaksInAVariable(Sealed):
    def slip(self, t):
        t[PEEK] = sum(t[HAND[0]])


class LeaksInWhoIsAsked(Sealed):
    def slip(self, t):
        return (Declare(sum(t[HAND[0]]) % 3),)


class LeaksInAStep(Sealed):
    def deal(self, t):
        return (*super().deal(t), do(self.remember, t[STOCK]))

    def remember(self, t, cards):
        return None
