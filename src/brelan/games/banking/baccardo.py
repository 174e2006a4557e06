"""Baccardo: betting on a race that is run with special cards."""

from collections.abc import Sequence
from typing import ClassVar

from brelan.games.banking.parts.book import (
    BACKED,
    BOOK,
    POOL,
    PUNTERS,
    SOLD_UP,
    STAKE,
    BaccardoOptions,
    KeepBusiness,
    ShowHorse,
    place_odds,
    price,
    terms,
)
from brelan.games.banking.parts.exchange import Exchange
from brelan.games.banking.parts.horses import (
    CHARACTERS,
    HAND_SIZE,
    PLACES,
    POLICEMAN,
    REDS,
    TIPSTER,
    Horse,
    Race,
    horse_pack,
)
from brelan.kernel import (
    CHIPS,
    EVERYONE,
    HAND,
    STOCK,
    Ask,
    BadOption,
    Choice,
    Move,
    Offer,
    Pack,
    Script,
    Table,
    Var,
    Zone,
    do,
    who,
)
from brelan.mechanics.banks import BankingGame, first_able, pay_out
from brelan.mechanics.chips import able_to_pay, share_evenly, share_what_is_left
from brelan.mechanics.dealing import deal_each
from brelan.scene import Notes
from brelan.scene.widgets import Runner, Track

TURNED = Zone("turned", "discard", "pile", seen=EVERYONE, label="Turned")
RUNNING = Zone("running", "board", "row", seen=EVERYONE)  # By place.
RACE = Var("race", Race(), seen=EVERYONE)
NEXT_BOOKIE = Var[int | None]("next-bookie", None, seen=EVERYONE)
OBJECTED = Var("objected", False, seen=EVERYONE)
OBJECTION_FEE = 2


class Baccardo(BankingGame[BaccardoOptions]):
    id = "baccardo"
    name = "Baccardo"
    summary = "A day at the races: pair cards into horses, haggle for odds, and mind the Welsher."
    confidence = "partly sourced"
    seats = range(4, 13)
    usual_seats = 5
    revision = 2
    earlier_rules: ClassVar = {
        1: {"exchanges": 5, "resell_tipster": False, "sell_when_asked": False}
    }
    option_type = BaccardoOptions
    dealer_title = "Bookie"
    deal_title = "Race"

    def make_pack(self) -> Pack:
        copies = (self.players + 2) // 4  # One for every four punters.
        pack = horse_pack(self.options.red, self.options.blue, copies)
        if len(pack) < (least := HAND_SIZE * (self.players - 1) + 10):
            raise BadOption(
                f"Options red and blue make a pack of {len(pack)}; {self.players} players need "
                f"at least {least} cards."
            )
        return pack

    def begin(self, t: Table) -> None:
        if not t.stacked:
            t.gather()
            t.shuffle()
            t.dealer = t[STOCK][::-1].index(TIPSTER) % self.players
            t.say(f"Cards were dealt round until @{t.dealer} got the Tipster, and became bookie.")

    def deal(self, t: Table) -> Script:
        t[PUNTERS] = able_to_pay(t, 1)[:-1]
        may_sell = len(t[PUNTERS]) > 1 and (t.deals_played or not t.stacked)
        sale = (self.offer_business,) if may_sell else ()
        return (*sale, self.open_book, self.offer_business, self.turn_card, self.settle)

    def offer_business(self, t: Table) -> Script:
        return (KeepBusiness(t.dealer),)

    def open_book(self, t: Table) -> Script:
        punters = t[PUNTERS]
        deal_each(t, HAND_SIZE, punters)
        for seat in (*punters, t.dealer):
            t.pay(CHIPS[seat], POOL, 1, "Entry to the pool")
        exchanges = (Exchange(seat, self.options.exchanges) for seat in punters)
        return (*exchanges, *(ShowHorse(seat, self.options.limit) for seat in punters))

    # The race

    def turn_card(self, t: Table, after_horse: bool = False) -> Script:
        before = t[RACE]
        finished = len(before.placed) == len(PLACES)
        if not t[STOCK] or (finished and not after_horse):
            return None
        card = self.turn(t)
        if card in CHARACTERS:
            t[OBJECTED] = False
            return (*(map(Object, t[PUNTERS]) if after_horse else ()), self.turn_card)
        if finished:
            return None
        race = t[RACE] = before.after_colour(card)
        running = RUNNING[len(before.placed)]
        if race != before:
            t.move(card, TURNED, running, under=card in REDS)
        if race.placed != before.placed:
            horse, position = t.signs(race.placed[-1]), PLACES[len(before.placed)]
            t.say(f"{horse} came {position.lower()}.", moment=f"{position}: {horse}")
            return self.offer_business, do(self.turn_card, after_horse=True)
        if race.half is None:
            t.move_all(running, TURNED, says="{cards} had run already, and was passed over.")
        return (self.turn_card,)

    def turn(self, t: Table) -> int:
        (card,) = t.draw(STOCK, TURNED, says="{cards} was turned.")
        before = t[RACE]
        race = t[RACE] = before.after_character(card)
        if race.welshed and not before.welshed:
            t.say(
                "Unless the Policeman was turned in time, the bookie would keep the stakes of "
                "every punter who did not hold that card.",
                moment="The Welsher!",
            )
        elif before.welshed and not race.welshed:
            t.say("The bookie was caught, and had to pay after all.", moment="The Policeman!")
        return card

    def hear_objection(self, t: Table) -> Script:
        if not t[STOCK]:
            return None
        if (card := self.turn(t)) in CHARACTERS:
            return (self.hear_objection,)
        horse = t.signs(t[RACE].placed[-1])
        if card in REDS:
            t[RACE] = t[RACE].after_objection_upheld()
            t.move_all(RUNNING[len(t[RACE].placed)], TURNED)
            t.say(f"The card was Red, so {horse} was disqualified.", moment="Objection upheld")
        else:
            t.say(f"The card was Blue, so {horse} kept its place.", moment="Objection overruled")
        return None

    # Settling up

    def settle(self, t: Table) -> None:
        race = t[RACE]
        for seat in t[PUNTERS]:
            if POLICEMAN in t[HAND[seat]]:
                t[NEXT_BOOKIE] = seat
                t.show((POLICEMAN,), HAND[seat])
        if not race.placed:
            t.say("No horse finished, so all bets were off.")
        elif race.welshed:
            but = "and paid nobody"
            if any(bet.seat == t[NEXT_BOOKIE] for bet in t[BOOK]):
                but = f"but had to settle with @{t[NEXT_BOOKIE]}, who held the Policeman"
            t.say(f"@{t.dealer} made off with the stakes, {but}.", moment="Welshed!")
        for bet in t[BOOK]:
            won = -bet.win - bet.place if race.placed else 0
            if not race.welshed or bet.seat == t[NEXT_BOOKIE]:
                won += bet.win * (bet.odds + 1) * (bet.horse in race.placed[:1])
                won += bet.place * (place_odds(bet.odds) + 1) * (bet.horse in race.placed)
            horse = t.signs(bet.horse)
            pay_out(t, STAKE[bet.seat][bet.slot], CHIPS[t.dealer], won, f"@{bet.seat} on {horse}")
            if won > 0:
                t.say(f"@{bet.seat} won {won} on {horse}.")
        if race.placed:
            self.award_pool(t, race.placed)
        if t[NEXT_BOOKIE] is not None:
            t.say(f"@{t[NEXT_BOOKIE]} showed the Policeman, to be the next bookie.")

    def award_pool(self, t: Table, placed: Sequence[Horse]) -> None:
        on_winner = [bet for bet in t[BOOK] if bet.horse == placed[0]]
        on_others = {bet.seat for bet in t[BOOK] if bet.place and bet.horse in placed[1:]}
        if both := sorted({bet.seat for bet in on_winner if bet.win} & on_others):
            t.say(f"{who(both)} backed the winner and a placed horse, and took the pool.")
            share_evenly(t, POOL, both, "The pool")
        elif not on_winner:
            t.say(f"Nobody had backed the winner, so @{t.dealer} took the pool of {t[POOL]}.")
            t.pay(POOL, CHIPS[t.dealer], t[POOL], "The pool")

    def next_dealer(self, t: Table) -> int:
        heir = t[NEXT_BOOKIE]
        return first_able(t, t.dealer if heir is None else heir, 1)

    def finish(self, t: Table) -> None:
        share_what_is_left(t, POOL)

    @staticmethod
    def sort_key(card: int) -> tuple[int, ...]:
        return card in CHARACTERS, card not in REDS, -card

    def describe(self, t: Table, notes: Notes) -> None:
        notes.zone(STOCK, "Field")
        notes.account(POOL)
        for position, name in enumerate(PLACES):
            notes.zone(RUNNING[position], name)
        for seat in t.seats()[:-1]:
            if seat not in t[PUNTERS]:
                notes.seat(seat, "Sold up" if seat in t[SOLD_UP] else "Sitting out", out=True)
        for bet in t[BOOK]:
            notes.zone(BACKED[bet.seat][bet.slot], note=f"{terms(bet)}, {price(bet.odds)}")
        race = t[RACE]
        if race.welshed:
            notes.fact("Welsher", "On the run")
        horses = dict.fromkeys([*(bet.horse for bet in t[BOOK]), *race.placed])
        if horses:
            notes.widget(Track("Runners", tuple(self.runner(t, horse) for horse in horses)))

    def runner(self, t: Table, horse: Horse) -> Runner:
        race, name = t[RACE], t.signs(horse)
        if horse in race.placed:
            position = race.placed.index(horse)
            return Runner(
                name, 1 - position / 10, PLACES[position], "green" if position else "gold"
            )
        if horse in race.disqualified:
            return Runner(name, 0, "Disqualified", "grey")
        backers = who(dict.fromkeys(bet.seat for bet in t[BOOK] if bet.horse == horse))
        return Runner(name, 0.6 if race.half in horse else 0.2 * bool(t[TURNED]), backers)


class Object(Ask, frozen=True):
    def offers(self, t: Table) -> Sequence[Offer] | None:
        if t[OBJECTED] or t[CHIPS[self.seat]] < OBJECTION_FEE:
            return None
        hint = "The next card decides: Red disqualifies the horse, Blue does not."
        return Choice("pass", label="Let it stand"), Choice("object", hint=hint)

    def prompt(self, t: Table) -> str:
        return f"Pay {OBJECTION_FEE} to the pool to object to {t.signs(t[RACE].placed[-1])}?"

    def act(self, t: Table[Baccardo], move: Move) -> Script:
        if move.verb == "pass":
            return None
        t[OBJECTED] = True
        t.pay(CHIPS[self.seat], POOL, OBJECTION_FEE, "Objection")
        t.say(f"@{self.seat} objected to {t.signs(t[RACE].placed[-1])}.", call="Objection!")
        return (t.game.hear_objection,)
