"""What the games of four packs and more share: carte blanche, repeats, and the settlement."""

from collections.abc import Mapping
from functools import cache
from typing import Any, ClassVar, TypeVar

from brelan.games.bezique.parts.melds import Meld, Repeat, fours, marriage, sequence
from brelan.games.bezique.parts.play import ORDER, Announce, BeziqueGame
from brelan.kernel import EVERYONE, HAND, SCORE, STOCK, Cards, Options, Pack, Script, Table, Var
from brelan.kernel.cards import JACK, KING, QUEEN, SUITS, rank, standard
from brelan.scene import Notes

LEAST_MARGIN = 100
BLANCHE = Var("blanche", False, seen=EVERYONE)
BROUGHT_FORWARD = Var("brought-forward", 0, seen=EVERYONE)  # The value of earlier games won.


class RubiconOptions(Options, frozen=True, kw_only=True):
    announce: Announce = True


RubiconOptionsT = TypeVar("RubiconOptionsT", bound=RubiconOptions, covariant=True)


def has_court(cards: Cards) -> bool:
    return any(rank(card) in (KING, QUEEN, JACK) for card in cards)


def points(t: Table, seat: int) -> int:
    """What a seat has scored in this deal."""
    return t[SCORE[seat]] - t[BROUGHT_FORWARD[seat]]


def hundreds(score: int) -> int:
    return score - score % 100


@cache
def common_melds(trumps: int | None, barred: int | None = None) -> tuple[Meld, ...]:
    """Marriages, sequences and fours. Until trumps are made, any suit but `barred` could be."""
    royal = [s for s in SUITS if s != barred] if trumps is None else [trumps]
    return (
        *(marriage(s, s in royal) for s in SUITS),
        *(sequence(s, 250, "Trump sequence") if s in royal else sequence(s, 150) for s in SUITS),
        *fours(),
    )


class RubiconGame(BeziqueGame[RubiconOptionsT]):
    """Each deal is a game. Points are scored as they are made, then settled into its value."""

    defaults: ClassVar[Mapping[str, object]] = {"deals": 1}
    deal_title = "Game"
    reuse = Repeat
    packs: ClassVar[int]
    carte_blanche: ClassVar[int]
    rubicon: ClassVar[int]
    game_bonus: ClassVar[int]

    def deal_hands(self, t: Table[Any]) -> Script:
        raise NotImplementedError

    def make_pack(self) -> Pack:
        return Pack(standard(ORDER, copies=self.packs))

    def usual_deals(self) -> int:
        return 1

    def may_announce(self) -> bool:
        return self.options.announce

    def deal(self, t: Table[Any]) -> Script:
        for seat in t.seats():
            t[BROUGHT_FORWARD[seat]] = t[SCORE[seat]]
        return self.deal_hands, self.show_cartes_blanches, self.first_trick

    def show_cartes_blanches(self, t: Table[Any]) -> None:
        for seat in t.seats():
            hand = HAND[seat]
            if has_court(t[hand]):
                t.implies(hand, has_court)
                continue
            t[BLANCHE[seat]] = True
            t.show(t[hand], hand)
            t.score(seat, self.carte_blanche, "Carte blanche")
            t.say(
                f"@{seat} showed a hand with no court card, {t.signs(t[hand])}, "
                f"for {self.carte_blanche}.",
                call="Carte blanche",
                moment="Carte blanche!",
            )

    def draw_card(self, t: Table[Any], seat: int) -> None:
        if not t[BLANCHE[seat]]:
            t.draw(STOCK, HAND[seat])
        elif has_court(t[STOCK][-1:]):
            t[BLANCHE[seat]] = False
            t.draw(STOCK, HAND[seat])
            t.implies(HAND[seat], has_court)
            t.say(f"@{seat} drew a court card, which ended the carte blanche.")
        else:
            drawn = t.signs(t.draw(STOCK, HAND[seat], shown=True))
            again = f"@{seat} drew {drawn}: carte blanche again, for {self.carte_blanche}."
            t.score(seat, self.carte_blanche, "Carte blanche")
            t.say(again, call="Carte blanche")

    def count_up(self, t: Table[Any], last_trick: int) -> None:
        t.score(last_trick, self.last_trick, "Last trick")
        t.say(f"@{last_trick} scored {self.last_trick} for the last trick.")
        winner = self.decide(t)
        if winner is not None:
            self.settle(t, winner)
            return
        t.say("The scores were level, so neither scored.", moment="A drawn game")
        for seat in t.seats():
            t.score(seat, -points(t, seat), "A drawn game scores nothing")

    def decide(self, t: Table[Any]) -> int | None:
        """The winner, if there is one, with any points that deciding it adds to the scores."""
        lead = points(t, 0) - points(t, 1)
        return int(lead < 0) if lead else None

    def rubicon_bonus(self, t: Table[Any], winner: int) -> None:
        t.score(winner, self.game_bonus, "Bonus for the game")

    def settle(self, t: Table[Any], winner: int) -> None:
        """Turn the points into the game's value, in lines that show the working."""
        loser = 1 - winner
        won, lost = points(t, winner), points(t, loser)
        t.score(winner, hundreds(won) - won, f"{won:,} rounded down to hundreds")
        if rubiconed := lost < self.rubicon:
            why = f"Rubicon: the loser's {lost:,}, short of {self.rubicon:,}, added in hundreds"
            t.score(winner, hundreds(lost), why)
            self.rubicon_bonus(t, winner)
        else:
            t.score(winner, -hundreds(lost), f"Less the loser's {lost:,}, in hundreds")
            short = max(0, LEAST_MARGIN - points(t, winner))
            t.score(winner, short, f"The margin counts as at least {LEAST_MARGIN}")
            t.score(winner, self.game_bonus, "Bonus for the game")
        t.score(loser, -lost, f"The loser's {lost:,} goes into the winner's reckoning")
        how = f", short of the rubicon at {self.rubicon:,}" if rubiconed else ""
        t.say(
            f"@{winner} won with {won:,} against {lost:,}{how}: "
            f"a game worth {points(t, winner):,}.",
            moment="Rubiconed!" if rubiconed else "Game",
        )

    def describe(self, t: Table[Any], notes: Notes) -> None:
        super().describe(t, notes)
        notes.fact("Rubicon", f"{self.rubicon:,}")
        for seat in t.seats():
            if t[BROUGHT_FORWARD[seat]]:
                notes.seat(seat, f"This game: {points(t, seat):,}")
            if t[BLANCHE[seat]] and t[STOCK]:
                notes.seat(seat, "Carte blanche")
