"""Battle Royal: Gin Rummy for three, all in at once."""

from collections.abc import Mapping, Sequence
from typing import Annotated, ClassVar

from brelan.games.rummy.parts.matching import Melds, unmatched
from brelan.games.rummy.parts.shelves import MELD, PILE, melds_of
from brelan.games.rummy.parts.single_pack import (
    STALLED,
    Discarding,
    Drawing,
    SinglePack,
    StallLimit,
    is_stalled,
    lay_off,
    pick_up,
    spelt,
    taking,
)
from brelan.kernel import (
    EVERYONE,
    HAND,
    SCORE,
    STOCK,
    About,
    Ask,
    Attempt,
    Choice,
    Move,
    Offer,
    Script,
    Table,
    Var,
    Zone,
    count,
    do,
)
from brelan.kernel.cards import HIDDEN, STANDARD_PACK
from brelan.mechanics.targets import TargetOptions, scores
from brelan.scene import Notes

LATEST = Zone("latest", "discard", "pile", seen=EVERYONE)  # Each seat's last discard.
DEAD = Zone("dead", "discard", "packet", seen=EVERYONE, label="Dead")
BOXES = Var("boxes", 0, seen=EVERYONE, keep=True)  # Deals won, by seat.
CHAMPION = Var[int | None]("champion", None, seen=EVERYONE, keep=True)
LAST_CARDS = 3  # Of the stock, which are never drawn.

# Prebuilt for `moves`: building them from the offers each turn would slow play by 40%.
_DRAW = Move("draw", "draw")
_DISCARD = {c: Move(f"discard {code}", "discard", c) for c, code in STANDARD_PACK.codes.items()}
_TAKE = {c: Move(f"take {code}", "take", value=c) for c, code in STANDARD_PACK.codes.items()}


class BattleOptions(TargetOptions, frozen=True, kw_only=True):
    knock_limit: Annotated[int, About("The most deadwood that may knock.", most=100)] = 10
    gin_bonus: Annotated[int, About("The bonus for knocking with no deadwood.")] = 40
    undercut_penalty: Annotated[int, About("What a knocker loses if another hand wins.")] = 20
    box_bonus: Annotated[int, About("Added at the end for each deal won.")] = 25
    game_bonus: Annotated[int, About("The bonus for reaching the target.")] = 100
    stall_limit: StallLimit = 20
    chain_layoffs: Annotated[
        bool, About("The second defender may build on what the first laid off.")
    ] = False


class BattleRoyal(SinglePack[BattleOptions]):
    id = "battle-royal"
    name = "Battle Royal"
    summary = "Gin Rummy for three: take either opponent's discard, and knock against both."
    other_names = ("Three-Handed Gin", "Battle Royal Gin", "Three-Handed Gin Rummy")
    seats = (3,)
    usual_seats = 3
    option_type = BattleOptions
    unmatched_title = "Deadwood"
    defaults: ClassVar[Mapping[str, object]] = {"target": 200, "max_deals": 100}

    def deal(self, t: Table) -> Script:
        return do(self.deal_hands, 10), Upcard(t.eldest)

    def showdown(self, t: Table, knocker: int, melds: Melds) -> None:
        counts = {knocker: self.spread(t, knocker, melds)}
        gin = not counts[knocker]
        for seat in t.seats(knocker)[1:]:
            t.reveal(HAND[seat])
            open_to = melds_of(t, knocker) if self.options.chain_layoffs else melds
            for card, n in self.matcher.best_lay_offs(t[HAND[seat]], () if gin else open_to):
                lay_off(t, seat, card, MELD[knocker][n])
            counts[seat] = self.spread(t, seat, self.matcher.melds(t[HAND[seat]]))
        # The knocker comes last, so that he loses a tie.
        winner = knocker if gin else min(t.seats(t.left_of(knocker)), key=counts.__getitem__)
        if winner == knocker:
            t.say(f"@{winner} won the deal with a count of {counts[winner]}.")
        else:
            t.say(
                f"@{winner} counted {counts[winner]} against the knocker's {counts[knocker]}, and "
                "so won the deal: a knocker must be lowest, and loses a tie.",
                moment="Undercut!",
            )
        t[BOXES[winner]] += 1
        self.collect(t, winner)
        t.score(winner, -counts[winner], f"Less @{winner}'s own deadwood: {self.left(t, winner)}")
        t.score(winner, self.options.gin_bonus * gin, "Gin")
        t.score(knocker, -self.options.undercut_penalty * (winner != knocker), "Knocked and lost")

    def is_decided(self, t: Table) -> bool:
        return max(scores(t)) >= self.options.target

    def finish(self, t: Table) -> None:
        if not self.is_decided(t):
            return
        t[CHAMPION] = winner = max(t.seats(), key=lambda seat: t[SCORE[seat]])
        if not any(t[BOXES[seat]] for seat in t.seats(winner)[1:]):
            t.score(winner, t[SCORE[winner]], "Shutout: the total doubled")
        t.score(winner, self.options.game_bonus, "Game")
        for seat in t.seats():
            won = t[BOXES[seat]]
            t.score(seat, won * self.options.box_bonus, f"{count(won, 'deal')} won")

    def results(self, t: Table) -> list[int]:
        """Each pair settles the difference between their totals."""
        totals = scores(t)
        return [sum(own - other for other in totals) for own in totals]

    def winners(self, t: Table) -> list[int]:
        champion = t[CHAMPION]
        return super().winners(t) if champion is None else [champion]

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if 0 < (draws := len(t[STOCK]) - LAST_CARDS) <= self.players:
            notes.zone(STOCK, note=f"Void in {count(draws, 'draw')}", tone="red")
        if t[PILE]:
            notes.zone(PILE, "Upcard")
        for seat in range(self.players):
            notes.zone(LATEST[seat], f"From @{seat}")
            hand = t[HAND[seat]]
            if len(hand) == 10 and HIDDEN not in hand:
                notes.seat(seat, f"Deadwood {self.matcher.deadwood(hand)}")
        notes.fact("Knock with", f"{self.options.knock_limit} or less")
        notes.fact("Game", f"{self.options.target:,}")


class Upcard(Ask, frozen=True):
    question = "Take the upcard to begin your turn, or pass it up."

    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("pass"), taking(t, self.seat, PILE)

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if attempt.verb == "draw" or attempt.cards:
            return "Play begins when somebody takes the upcard, or all three have passed it."
        return None

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "take":
            return (Finish(self.seat, pick_up(t, self.seat, PILE)),)
        t.say(f"@{self.seat} passed.", call="Pass")
        if self.seat != t.dealer:
            return (Upcard(t.left_of(self.seat)),)
        t.move_all(PILE, DEAD, says="Nobody took {cards}, so it was dead.")
        return (Draw(t.eldest),)


_OTHERS = [(LATEST[(seat + 1) % 3], LATEST[(seat + 2) % 3]) for seat in range(3)]


class Draw(Drawing, frozen=True):
    def piles(self, t: Table) -> Sequence[Zone]:
        return () if is_stalled(t) else [pile for pile in _OTHERS[self.seat] if t[pile]]

    def moves(self, t: Table) -> tuple[Move, ...]:
        return _DRAW, *[_TAKE[t[pile][0]] for pile in self.piles(t)]

    def prompt(self, t: Table) -> str:
        if self.piles(t):
            return "Draw from the stock, or take an opponent's latest discard."
        return STALLED if is_stalled(t) else "Draw from the stock."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        if (attempt.verb == "take" or attempt.cards == t[LATEST[self.seat]]) and self.piles(t):
            return "Only the latest discard of either opponent may be taken."
        return super().refusal(t, attempt)

    def then(self, t: Table, taken: int) -> Script:
        return (Finish(self.seat, taken),)


class Finish(Discarding, frozen=True):
    def knocks(self, t: Table[BattleRoyal]) -> list[Choice]:
        """The legal knocks, lowest deadwood first."""
        hand, knocks = HAND[self.seat], []
        counts = t.game.matcher.discards(t[hand], t.game.options.knock_limit)
        for card in sorted(counts, key=counts.__getitem__):
            if card != self.taken:
                what = f"Knock with {counts[card]}" if counts[card] else "Gin"
                code, label = t.game.pack.codes[card], f"{what}, discarding {t.signs(card)}"
                knocks.append(Choice("knock", code, card, label, cards=((hand, card),)))
        return knocks

    def offers(self, t: Table[BattleRoyal]) -> Sequence[Offer]:
        return self.discards(t, LATEST[self.seat]), *self.knocks(t)

    def moves(self, t: Table[BattleRoyal]) -> tuple[Move, ...] | None:
        if t.game.matcher.discards(t[HAND[self.seat]], t.game.options.knock_limit):
            return super().moves(t)
        return tuple(map(_DISCARD.__getitem__, self.free(t)))

    def prompt(self, t: Table[BattleRoyal]) -> str:
        if self.knocks(t):
            return "Knock to end the deal, in which the lowest deadwood wins; or discard and go on."
        return f"Discard one card. {t.game.standing(t, self.seat)}"

    def refusal(self, t: Table[BattleRoyal], attempt: Attempt) -> str | None:
        hand, limit = t[HAND[self.seat]], t.game.options.knock_limit
        if reason := super().refusal(t, attempt):
            return reason
        if attempt.verb == "meld" or len(attempt.cards) > 1:
            return "Nothing is laid down until somebody knocks."
        if attempt.verb != "knock":
            return None
        if self.knocks(t) and not (attempt.cards and attempt.cards[0] in hand):
            return "Name a card of yours to discard as you knock."
        thrown = [card for card in attempt.cards if card in hand] or self.free(t)
        least = min(t.game.matcher.deadwood(unmatched(hand, [bytes([c])])) for c in thrown)
        return f"A knock needs deadwood of {limit} or less, and you would have {least}."

    def act(self, t: Table[BattleRoyal], move: Move) -> Script:
        seat, latest = self.seat, LATEST[self.seat]
        if t[latest]:
            t.move_all(latest, DEAD)
        if move.verb == "discard":
            self.discard(t, move.card, latest)
            if len(t[STOCK]) > LAST_CARDS:
                return (Draw(t.left_of(seat)),)
            t.say("Nobody knocked before the stock fell to three, so nobody scored.", moment="Void")
            return None
        self.discard(t, move.value, latest)
        t.reveal(HAND[seat])
        if deadwood := t.game.matcher.deadwood(t[HAND[seat]]):
            news = f"knocked with deadwood of {deadwood}. The others could lay off on those melds."
        else:
            news = "matched all ten cards, which wins the deal and allows no laying off."
        t.say(f"@{seat} {news}", moment="Knock!" if deadwood else "Gin!")
        ways = t.game.matcher.arrangements(t[HAND[seat]])
        return (Show(seat) if len(ways) > 1 else do(t.game.showdown, seat, ways[0]),)


class Show(Ask, frozen=True):
    question = "These ways to meld count the same. Choose one: the others may lay off on it."

    def offers(self, t: Table[BattleRoyal]) -> Sequence[Offer]:
        return [
            Choice("show", ", ".join(map(t.game.pack.text, melds)), melds, spelt(t, melds))
            for melds in t.game.matcher.arrangements(t[HAND[self.seat]])
        ]

    def act(self, t: Table[BattleRoyal], move: Move) -> Script:
        return (do(t.game.showdown, self.seat, move.value),)
