"""Barnyard."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Annotated, ClassVar, Literal

from msgspec import Struct

from brelan.kernel import (
    EVERYONE,
    OWNER,
    STOCK,
    About,
    Amount,
    Ask,
    Attempt,
    BadOption,
    Choice,
    Game,
    Move,
    Offer,
    Options,
    Script,
    Table,
    Var,
    Zone,
    count,
    do,
    listing,
    who,
)
from brelan.kernel.cards import STANDARD_PACK, rank
from brelan.kernel.races import Call, Race
from brelan.scene import Notes

ANIMALS = ("cow", "pig", "sheep", "goat", "horse", "duck", "goose", "hen")
KEYS = dict(zip(ANIMALS, "cpsghdoe", strict=True))
MOST_FLIPS = 5000
ADVICE = "If the new card matches in rank and one of the two is yours, call the other's animal."


class Answer(Struct, frozen=True):
    """A hidden call. `rival` indexes `rivals()`, modulo its length, so any sample is legal."""

    rival: int
    ms: int


DOWN = Zone("down", "front", "pile")
UP = Zone("up", "front", "pile", seen=EVERYONE)
NAMES = Var[tuple[str, ...]]("names", (), seen=EVERYONE)  # Public, even under names_hidden.
STILL_IN = Var[tuple[int, ...]]("still-in", (), seen=EVERYONE)
FLIPS = Var("flips", 0, seen=EVERYONE)
TURNER = Var[int | None]("turner", None, seen=EVERYONE)  # Set while calls may be made.
# What a sample may draw for a hidden answer: 21 calls, and four passes for each.
_LIKELY_CALLS = [Answer(rival, ms) for rival in range(7) for ms in (600, 1200, 1800)]
ANSWER = Var[Answer | None]("answer", None, seen=OWNER, among=[None] * 84 + _LIKELY_CALLS)


class BarnyardOptions(Options, frozen=True, kw_only=True):
    race: Annotated[
        Literal["timed", "lot"],
        About("Whether the quicker correct call wins, or lots are drawn and nobody need hurry."),
    ] = "timed"
    window_ms: Annotated[int, About("Milliseconds allowed for a call.", 100, 60_000)] = 3000
    floor_ms: Annotated[int, About("A quicker call counts as this many ms.", 0, 60_000)] = 150
    max_flips: Annotated[
        int, About(f"Stop after this many cards; 0 plays on to {MOST_FLIPS:,}.", 0, MOST_FLIPS)
    ] = 300
    end: Annotated[
        Literal["last_left", "first_out"],
        About("Play until one player has every card, or only until somebody is out."),
    ] = "last_left"
    take: Annotated[
        Literal["both", "loser"], About("A race wins both face-up piles, or only the loser's.")
    ] = "both"
    names_hidden: Annotated[bool, About("Once play begins, you must remember who is who.")] = False
    reflexes: Annotated[
        Literal["easy", "normal", "hard"], About("How quick and sure the steady bots are.")
    ] = "normal"


class Barnyard(Game[BarnyardOptions]):
    id = "barnyard"
    name = "Barnyard"
    summary = "When your card matches another, race to call its owner's animal."
    other_names = ("Menagerie", "Animals", "Zoo", "Animal Noises")
    seats = range(2, 9)
    usual_seats = 4
    option_type = BarnyardOptions
    untimed: ClassVar = {"race": "lot"}

    def check(self) -> None:
        if self.timed and self.options.floor_ms > self.options.window_ms:
            raise BadOption(
                f"Option floor_ms, {self.options.floor_ms}, cannot be more than window_ms, "
                f"{self.options.window_ms}: no call could be in time."
            )

    @property
    def timed(self) -> bool:
        return self.options.race == "timed"

    @property
    def last_flip(self) -> int:
        return self.options.max_flips or MOST_FLIPS

    def usual_deals(self) -> int:
        return 1

    def deal(self, t: Table) -> Script:
        left = list(ANIMALS)
        t[NAMES] = tuple(left.pop(t.roll(len(left))) for _ in range(self.players))
        t[STILL_IN] = t.seats(0)
        piles = [DOWN[seat] for seat in t.seats()]
        t.deal(STOCK, piles, len(self.pack) // self.players)
        t.deal(STOCK, piles[: len(t[STOCK])])
        if self.options.names_hidden:  # A line in the log could be looked up later.
            t.say("The animals were drawn, and shown until the first card.")
            return (*map(Learn, t.seats()), Turn(t.eldest))
        self.name_animals(t)
        return (Turn(t.eldest),)

    def name_animals(self, t: Table) -> None:
        t.say(f"The draw made {list_animals(t)}.")

    def settle(self, t: Table, turner: int) -> Script:
        """Reveal the answers, and settle the race, then false calls, then who is out."""
        calls: dict[int, tuple[int, int]] = {}  # The seat that each caller named, and when.
        for seat in t.seats(turner):
            answer = t[ANSWER[seat]]
            del t[ANSWER[seat]]
            if answer:
                named = rivals(t, seat)
                ms = min(max(answer.ms, self.options.floor_ms), self.options.window_ms)
                calls[seat] = named[answer.rival % len(named)], ms if self.timed else 0
        racers = matched(t)
        t[TURNER] = None
        if racers:
            self.settle_race(t, racers, calls)
        for seat, (wronged, _) in calls.items():
            if seat not in racers:
                pile = len(t[UP[seat]])
                cost = f", and gave {count(pile, 'card')} to @{wronged}" if pile else ""
                self.say_call(t, seat, wronged, f" with no match{cost}")
                put_under(t, seat, wronged)
        return self.go_on(t, turner)

    def settle_race(
        self, t: Table, racers: dict[int, int], calls: dict[int, tuple[int, int]]
    ) -> None:
        right: dict[int, int] = {}
        for seat in sorted((s for s in calls if s in racers), key=lambda s: calls[s][1]):
            named, ms = calls[seat]
            if named == racers[seat]:
                right[seat] = ms
                self.say_call(t, seat, named, f" in {ms:,} ms" if self.timed else "")
            else:
                self.say_call(t, seat, named, ", the wrong one")
        if not right:
            t.say(f"{who(racers)} missed the match, and each took back the face-up pile.")
            for seat in racers:
                put_under(t, seat, seat)
            return
        tied = [seat for seat, ms in right.items() if ms == min(right.values())]
        winner = tied[t.roll(2)] if len(tied) > 1 else tied[0]
        piles = (racers[winner], winner)[: 2 if self.options.take == "both" else 1]
        won = count(sum(len(t[UP[seat]]) for seat in piles), "card")
        how = "the draw" if len(tied) > 1 else "the race"
        t.say(f"@{winner} won {how} against @{racers[winner]}, and took {won}.", call=f"+{won}")
        for seat in piles:
            put_under(t, seat, winner)

    def say_call(self, t: Table, seat: int, named: int, rest: str) -> None:
        animal = t[NAMES][named]
        logged = "an animal" if self.options.names_hidden else animal
        t.say(f"@{seat} called {logged}{rest}.", call=f"{animal.title()}!")

    def go_on(self, t: Table, turner: int) -> Script:
        for seat in t[STILL_IN]:
            if not held(t, seat):
                t[STILL_IN] = tuple(other for other in t[STILL_IN] if other != seat)
                t.say(f"@{seat} had no cards left, and dropped out.", call="Out")
        fewest = self.players if self.options.end == "first_out" else 2
        if len(t[STILL_IN]) < fewest or t[FLIPS] >= self.last_flip:
            if self.options.names_hidden:
                self.name_animals(t)
            return None
        seat = next(seat for seat in t.seats(t.left_of(turner)) if seat in t[STILL_IN])
        if not t[DOWN[seat]]:  # Before the turn, so that nothing moves while a race is timed.
            t.say(f"@{seat} turned the face-up pile over.")
            put_under(t, seat, seat)
        return (Turn(seat),)

    def race(self, t: Table, *, opened: bool) -> Race | None:
        if not self.timed:
            return None
        calls = {seat: self.calls(t, seat) for seat in t[STILL_IN]}
        return Race(opened, self.options.window_ms, calls, ADVICE)

    def calls(self, t: Table, seat: int) -> tuple[Call, ...]:
        hidden = self.options.names_hidden
        named = ((t[NAMES][rival], "" if hidden else f"@{rival}") for rival in rivals(t, seat))
        return tuple(Call(f"call {name}", name.title(), KEYS[name], hint) for name, hint in named)

    def is_decided(self, t: Table) -> bool:
        return True

    def totals(self, t: Table) -> tuple[int, ...]:
        return tuple(held(t, seat) for seat in t.seats(0))

    def winners(self, t: Table) -> list[int]:
        totals = self.totals(t)
        return [seat for seat, total in enumerate(totals) if total == max(totals)]

    def verdict(self, t: Table) -> str:
        winners = self.winners(t)
        cards = count(held(t, winners[0]), "card") + " each" * (len(winners) > 1)
        return f"{who(winners)} won with {cards}, after {count(t[FLIPS], 'turn')}."

    def describe(self, t: Table, notes: Notes) -> None:
        notes.fact("Cards turned", f"{t[FLIPS]:,} of {self.last_flip:,}")
        shown = not self.options.names_hidden or not t[FLIPS] or t.over
        for seat, name in enumerate(t[NAMES]):
            notes.zone(DOWN[seat])
            notes.zone(UP[seat])
            if shown:
                notes.seat(seat, name.title())
            if seat not in t[STILL_IN]:
                notes.seat(seat, "Out", out=True)


def list_animals(t: Table) -> str:
    return listing(f"@{seat} the {t[NAMES][seat]}" for seat in t.seats())


def held(t: Table, seat: int) -> int:
    return len(t[DOWN[seat]]) + len(t[UP[seat]])


def rivals(t: Table, seat: int) -> list[int]:
    """The others still in, by their animals' names: the order of seats would say who is who."""
    return sorted((other for other in t[STILL_IN] if other != seat), key=t[NAMES].__getitem__)


def matched(t: Table) -> dict[int, int]:
    """The two seats whose top cards match, each with the other; or nothing."""
    turner = t[TURNER]
    if turner is not None:
        for seat in t[STILL_IN]:
            if seat != turner and t[UP[seat]] and rank(t[UP[seat]][-1]) == rank(t[UP[turner]][-1]):
                return {turner: seat, seat: turner}
    return {}


def put_under(t: Table, giver: int, taker: int) -> None:
    """A face-up pile goes under a face-down one, to come up in the order it was turned."""
    if cards := t[UP[giver]]:
        t.draw(UP[giver], DOWN[taker], len(cards), under=True)


@lru_cache(maxsize=256)
def answers(
    names: tuple[str, ...], window_ms: int | None
) -> tuple[tuple[Offer, ...], tuple[Move, ...]]:
    """The offers and moves for answering a card. Cached, as they rarely change."""
    offers: list[Offer] = [Choice("pass")]
    for n, name in enumerate(names):
        if window_ms is None:
            offers.append(Choice("call", name, n, label=name.title()))
        else:
            offers.append(Amount(f"call {name}", 0, window_ms, value=n, thin=True))
    return tuple(offers), tuple(move for offer in offers for move in offer.moves(STANDARD_PACK))


class Learn(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return (Choice("ready", label="I know them", hint="take as long as you need"),)

    def prompt(self, t: Table) -> str:
        return f"Learn the animals, which will not be shown again: {list_animals(t)}."

    def act(self, t: Table, move: Move) -> None:
        return None


class Turn(Ask, frozen=True):
    question = "Turn your top card."

    def offers(self, t: Table) -> Sequence[Offer]:
        return (Choice("turn", label="Turn a card", target=DOWN[self.seat]),)

    def race(self, t: Table[Barnyard]) -> Race | None:
        return t.game.race(t, opened=False)

    def act(self, t: Table[Barnyard], move: Move) -> Script:
        t.draw(DOWN[self.seat], UP[self.seat], says="{who} turned {cards}.")
        t[FLIPS] += 1
        t[TURNER] = self.seat
        window = (Respond(seat) for seat in t.seats(self.seat) if seat in t[STILL_IN])
        return (*window, do(t.game.settle, self.seat))


class Respond(Ask, frozen=True):
    """Everyone is asked after every card, or being asked would give the match away."""

    question = f"{ADVICE} Otherwise pass."

    def offers(self, t: Table[Barnyard]) -> Sequence[Offer]:
        return self._answers(t)[0]

    def moves(self, t: Table[Barnyard]) -> tuple[Move, ...]:
        return self._answers(t)[1]

    def _answers(self, t: Table[Barnyard]) -> tuple[tuple[Offer, ...], tuple[Move, ...]]:
        names = tuple([t[NAMES][rival] for rival in rivals(t, self.seat)])
        return answers(names, t.game.options.window_ms if t.game.timed else None)

    def race(self, t: Table[Barnyard]) -> Race | None:
        return t.game.race(t, opened=True)

    def act(self, t: Table, move: Move) -> None:
        t[ANSWER[self.seat]] = None if move.verb == "pass" else Answer(move.value, move.amount)

    def refusal(self, t: Table[Barnyard], attempt: Attempt) -> str | None:
        verb, *words = (*attempt.verb.split(), *attempt.words) or ("",)
        if verb != "call":
            return None
        if not words or words[0] not in (t[NAMES][rival] for rival in rivals(t, self.seat)):
            return "A call names the animal of another player who is still in."
        if not t.game.timed:
            return "Lots are drawn at this table, so a call takes no time."
        return (
            f"A call ends with its reaction time, from 0 to {t.game.options.window_ms} "
            "milliseconds."
        )
