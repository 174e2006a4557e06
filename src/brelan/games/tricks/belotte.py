"""Belotte, for two or for four."""

from collections.abc import Sequence
from functools import cache, cached_property, partial
from typing import Annotated, Literal

from brelan.games.tricks.parts.belote_melds import MeldRules, Melds
from brelan.kernel import (
    EVERYONE,
    HAND,
    STOCK,
    About,
    Ask,
    Attempt,
    BadOption,
    CappedOptions,
    Cards,
    Choice,
    Move,
    Offer,
    Pack,
    Script,
    Table,
    Var,
    Zone,
    do,
    listing,
)
from brelan.kernel.card_play import FollowRules
from brelan.kernel.cards import ACE, JACK, KING, QUEEN, SUIT_NAMES, TEN, make, rank, standard, suit
from brelan.kernel.words import sentence_case
from brelan.mechanics.bidding import (
    CONTRACT,
    MAKER,
    PASS,
    PASSED,
    Bid,
    BiddingGame,
    NameTrumps,
    Speak,
    throw_in,
)
from brelan.mechanics.dealing import TURN_UP, deal_each
from brelan.mechanics.following import Ranking, ranking, trumps_name
from brelan.mechanics.takers import TAKERS
from brelan.mechanics.targets import has_clear_winner
from brelan.mechanics.tricks import TRICK, TRUMPS, Tricks, own_hands, tricks
from brelan.mechanics.widow import take_up
from brelan.scene import Notes

BOTTOM = Zone("bottom", "board", "row", seen=EVERYONE, label="Bottom card")
MELDS = Var[Melds]("melds", (), seen=EVERYONE)  # By seat: the melds that he showed.
HONOURS = Var[tuple[int, ...]]("honours", (), seen=EVERYONE)  # Who played the trump K and Q.
HELD_OVER = Var("held-over", 0, seen=EVERYONE, keep=True)  # The makers' points in a level deal.

_PLAIN = {ACE: 11, TEN: 10, KING: 4, QUEEN: 3, JACK: 2, 9: 0, 8: 0, 7: 0}
_TRUMP = {JACK: 20, 9: 14, ACE: 11, TEN: 10, KING: 4, QUEEN: 3, 8: 0, 7: 0}
_LAST_TRICK, _BELOTE, _ALL, _CAPOT = 10, 20, 162, 252

VALSE = Bid(
    "Valse",
    verb="valse",
    did="called valse",
    hint="Your opponent must throw the deal in, or let you be maker.",
    final=True,
)
_TAKE = [
    Bid(f"Take {trumps_name(s)}", "", suit=s, verb="take", did=f"took {name}", final=True)
    for s, name in enumerate(SUIT_NAMES)
]
_NAME = [
    Bid(trumps_name(s), name, suit=s, verb="name", did=f"named {name}", final=True)
    for s, name in enumerate(SUIT_NAMES)
]

Lines = list[tuple[int, str]]  # Lines of a side's score: the points, and their caption.


@cache
def jass(trumps: int | None) -> Ranking:
    """The jack and the nine head the trumps, and the ten ranks next below the ace."""
    run = b"" if trumps is None else bytes(make(of, trumps) for of in _TRUMP)
    return ranking(trumps, tuple(_PLAIN), run)


def card_points(card: int, trumps: int | None) -> int:
    return (_TRUMP if suit(card) == trumps else _PLAIN)[rank(card)]


def _total(lines: Lines) -> int:
    return sum(points for points, _ in lines)


class BelotteOptions(CappedOptions, frozen=True, kw_only=True):
    target: Annotated[
        int | None, About("The score that ends the match, if not 500 for two, 1000 for four.", 1)
    ] = None
    melds: Annotated[
        Literal["usual", "hoyle", "french", "none"],
        About("What melds are worth. Usually hoyle for two players, and french for four."),
    ] = "usual"
    valse: Annotated[bool, About("With two players, allow the call of valse.")] = True
    bete: Annotated[
        Literal["own", "all"],
        About("With two players, a beaten maker's opponent scores his own total, or both totals."),
    ] = "own"


class Belotte(BiddingGame[BelotteOptions]):
    id = "belotte"
    name = "Belotte"
    summary = "France's favourite: the jack and nine top the trumps, and the maker must win."
    other_names = ("Belote",)
    confidence = "partly sourced"
    seats = (2, 4)
    usual_seats = 2
    option_type = BelotteOptions
    maker_title = "Maker"

    def check(self) -> None:
        if self.players == 4 and self.options.bete == "all":
            raise BadOption("bete=all is a rule for two players, not for four.")

    @cached_property
    def sides(self) -> int:
        return 2

    @property
    def target(self) -> int:
        return self.options.target or 250 * self.players

    def make_pack(self) -> Pack:
        return Pack(standard(_PLAIN))

    def ranking(self, t: Table) -> Ranking:
        return jass(t[TRUMPS])

    def is_decided(self, t: Table) -> bool:
        return has_clear_winner(t, self.target)

    # Making trumps

    def deal(self, t: Table) -> Script:
        deal_each(t, 6 if self.players == 2 else 5)
        t.draw(STOCK, TURN_UP, says="{cards} was turned up.")
        return *map(Speak, t.seats() * 2), self.contest

    def second_round(self, t: Table) -> bool:
        return len(t[PASSED]) >= self.players

    def bids(self, t: Table) -> tuple[Bid, ...]:
        makes = _NAME if self.second_round(t) else [_TAKE[suit(t[TURN_UP][0])]]
        return (*makes, VALSE, PASS) if self.options.valse and self.players == 2 else (*makes, PASS)

    def bar(self, t: Table, seat: int, bid: Bid) -> str | None:
        turned_down = bid == _NAME[suit(t[TURN_UP][0])]
        return "That suit has been turned down." if turned_down else None

    def bidding_prompt(self, t: Table, seat: int) -> str:
        trumps = "another suit" if self.second_round(t) else SUIT_NAMES[suit(t[TURN_UP][0])]
        you = "You" if self.players == 2 else "Your side"
        return f"Make {trumps} trumps? {you} must then take more points than the other."

    def contest(self, t: Table) -> Script:
        if t[MAKER] is None:
            return (throw_in,)
        t[TRUMPS] = t[CONTRACT].suit
        valse = (AnswerValse(t.left_of(self.maker(t))),) if t[CONTRACT] == VALSE else ()
        return *valse, self.deal_rest, do(self.play_tricks, t.eldest), self.score

    def deal_rest(self, t: Table) -> Script:
        if self.players == 4:
            take_up(t, self.maker(t), TURN_UP)
            deal_each(t, 2)
            deal_each(t, 1, (seat for seat in t.seats() if seat != t[MAKER]))
            return None
        deal_each(t, 3)
        t.move(t[STOCK][0], STOCK, BOTTOM, says="The bottom card, {cards}, was shown.")
        return tuple(map(SwapSeven, t.seats()))

    # The play

    def rules(self, t: Table) -> Tricks:
        hands = own_hands(self.rounds[0])
        return tricks(self.ranking(t), hands, answer=self.answer, taken=self.taken)

    def answer(self, t: Table, seat: int, ranks: Ranking) -> FollowRules:
        trick = t[TRICK]
        self.watch_for_belote(t, t.right_of(seat), trick[-1])
        led = ranks.suit[trick[0]]
        if led != ranks.trumps and ranks.winner(trick) == len(trick) - 2:  # His partner's card.
            return ranks.free(trick)
        if ranks.suit[ranks.best(trick)] == ranks.trumps:
            return ranks.strict(trick)
        return ranks.follow[led], ranks.trump

    def watch_for_belote(self, t: Table, seat: int, card: int) -> None:
        if suit(card) == t[TRUMPS] and rank(card) in (KING, QUEEN):
            t[HONOURS] += (seat,)
            if t[HONOURS] == (seat, seat):
                t.say(f"@{seat} held the king and queen of trumps, for {_BELOTE}.", call="Belote!")

    def taken(self, t: Table, winner: int, trick: Cards) -> Tricks | None:
        played = self.played_by(t, winner, trick)
        self.watch_for_belote(t, list(played)[-1], trick[-1])
        if not t[TAKERS] and self.options.melds != "none":
            self.show_melds(t, played)
        return super().taken(t, winner, trick)

    def meld_rules(self, trumps: int | None) -> MeldRules:
        usual = "hoyle" if self.players == 2 else "french"
        values = usual if self.options.melds == "usual" else self.options.melds
        return MeldRules(values, trumps, apart=self.players == 2)

    def show_melds(self, t: Table, played: dict[int, int]) -> None:
        rules = self.meld_rules(t[TRUMPS])
        hands = [t[HAND[seat]] + bytes((played[seat],)) for seat in range(self.players)]
        shown = rules.scoring([rules.melds(hand) for hand in hands])
        for seat, melds in enumerate(shown):
            if melds:
                t.show({card for meld in melds for card in meld.cards} - {played[seat]}, HAND[seat])
                t[MELDS[seat]] = melds
                names = listing(f"{meld.name} for {meld.value}" for meld in melds)
                t.say(f"@{seat} showed {names}.", moment="Melds")
            t.implies(HAND[seat], partial(MeldRules.fits, rules, shown, seat, played[seat]))

    # The score

    def trick_lines(self, t: Table, side: int) -> Lines:
        if self.players == 4 and self.side_tricks(t, side) == 8:
            return [(_CAPOT, "Capot: every trick")]
        cards = sum(card_points(card, t[TRUMPS]) for card in self.captured(t, side))
        over = len(t[TAKERS]) == (9 if self.players == 2 else 8)
        last = over and self.side(t[TAKERS][-1]) == side
        return [(cards, "Cards taken"), (_LAST_TRICK * last, "Last trick")]

    def meld_lines(self, t: Table, side: int) -> Lines:
        melds = (meld for seat in self.partners(side) for meld in t[MELDS[seat]])
        return [(meld.value, sentence_case(meld.name)) for meld in melds]

    def belote_lines(self, t: Table, side: int) -> Lines:
        return [(_BELOTE, "Belote") for seat in self.partners(side) if t[HONOURS] == (seat, seat)]

    def lines(self, t: Table, side: int) -> Lines:
        melds = self.meld_lines(t, side) if self.side_tricks(t, side) else []
        return self.trick_lines(t, side) + melds + self.belote_lines(t, side)

    def score(self, t: Table) -> None:
        maker = self.maker(t)
        makers, others = self.side(maker), 1 - self.side(maker)
        lines = {side: self.lines(t, side) for side in (makers, others)}
        made, against = _total(lines[makers]), _total(lines[others])
        whose = f"@{maker}" if self.players == 2 else f"@{maker}'s side"
        tally = f"{whose} made {made} against {against}"
        if made > against:
            t.say(f"{tally}.", moment="Capot!" * (lines[makers][0][0] == _CAPOT))
        elif self.players == 2:
            t.say(f"{tally}, and scored nothing.", moment="Bête!")
            lines[makers] = []
            if self.options.bete == "all":
                lines[others].append((made, "The beaten maker's total"))
        elif made < against:
            t.say(f"{tally}, so the others took the whole deal.", moment="Bête!")
            capot = not self.side_tricks(t, makers)
            won = lines[others][:1] if capot else [(_ALL, "Every card point: the makers failed")]
            melds = self.meld_lines(t, makers) + self.meld_lines(t, others)
            lines[others] = won + melds + self.belote_lines(t, others)
            lines[makers] = self.belote_lines(t, makers)
        else:
            t.say(f"{tally}, so their {made} were held over.", moment="Level")
            lines[makers] = []
            t[HELD_OVER] += made
        if made != against:
            lines[makers if made > against else others].append((t[HELD_OVER], "Held over"))
            t[HELD_OVER] = 0
        for side, each in lines.items():
            for points, why in each:
                t.score(side, points, why)

    def describe(self, t: Table, notes: Notes) -> None:
        super().describe(t, notes)
        if t[TRUMPS] is not None:
            notes.fact("Trump order", "J 9 A 10 K Q")
        if t[HELD_OVER]:
            notes.fact("Held over", t[HELD_OVER])
        notes.fact("Ends at", self.target)
        for side in (0, 1) if t[TAKERS] else ():
            if points := _total(self.lines(t, side)):
                notes.seat(side, f"{points} pts")


class AnswerValse(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer]:
        return Choice("accept", label="Throw the deal in"), Choice("refuse", label="Play it")

    def prompt(self, t: Table[Belotte]) -> str:
        trumps = "another suit" if t.game.second_round(t) else SUIT_NAMES[suit(t[TURN_UP][0])]
        return f"Valse: throw the deal in, or play it with @{t[MAKER]} as maker in {trumps}?"

    def act(self, t: Table[Belotte], move: Move) -> Script:
        if move.verb == "accept":
            return (do(throw_in, f"@{self.seat} accepted the valse"),)
        t.say(f"@{self.seat} refused the valse.", call="Play it")
        turned = suit(t[TURN_UP][0])
        if t.game.second_round(t):
            return (NameTrumps(t.game.maker(t), turned),)
        t[TRUMPS] = turned
        return None


class SwapSeven(Ask, frozen=True):
    """Both players are asked, since to ask only the seven's holder would give him away."""

    def seven(self, t: Table) -> int:
        return make(7, suit(t[TURN_UP][0]))

    def offers(self, t: Table) -> Sequence[Offer] | None:
        seven = self.seven(t)
        if suit(seven) != t[TRUMPS] or seven in t[TURN_UP] + t[BOTTOM]:
            return None
        if seven not in t[HAND[self.seat]]:
            return (Choice("keep", label="Go on"),)
        swap = Choice("swap", label=f"Swap {t.signs(seven)} for {t.signs(t[TURN_UP])}")
        return swap, Choice("keep", label="Keep the seven")

    def prompt(self, t: Table) -> str:
        seven = t.signs(self.seven(t))
        if self.seven(t) in t[HAND[self.seat]]:
            return f"You may swap {seven} for the turn-up."
        return f"Only {seven} can be swapped for the turn-up, and you do not hold it."

    def refusal(self, t: Table, attempt: Attempt) -> str | None:
        return self.prompt(t) if attempt.verb == "swap" else None

    def act(self, t: Table, move: Move) -> Script:
        if move.verb == "swap":
            seven, turned = self.seven(t), t.move_all(TURN_UP, HAND[self.seat])
            t.move(seven, HAND[self.seat], TURN_UP)
            t.say(f"@{self.seat} swapped {t.signs(seven)} for {t.signs(turned)}.")
        return None
