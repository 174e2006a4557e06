"""The Odds page's questions, answered off the event loop and one at a time."""

import asyncio
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import msgspec
from msgspec import Struct

from brelan.analysis import odds as analysis
from brelan.analysis.odds import sheets
from brelan.games import catalogue
from brelan.kernel import listing
from brelan.room.refusals import AddressMeters, Refused
from brelan.room.settings import Limits

# The page's games, and the house rules that make no difference to their odds.
_GAMES = {
    "twenty-one": ("penetration",),
    "punto-banco": ("cut",),
    "blackjack": (),
    "baccardo": ("limit", "exchanges", "resell_tipster", "sell_when_asked"),
    "basset": ("min_bet", "max_bet"),
    "banker-and-broker": (),
}


class Question(Struct, frozen=True, forbid_unknown_fields=True):
    game: str
    players: int | None = None
    options: dict[str, str] = {}
    seen: str | None = None
    hand: str | None = None
    up: str | None = None
    dealer_stands: int | None = None
    dealer_hits_soft: bool | None = None
    dealer_doubles: str | None = None


QUESTION = msgspec.json.Decoder(Question)


def games() -> list[dict[str, Any]]:
    """What the page may ask about each game."""
    return [
        {
            "id": game,
            "idle": (*idle, "chips", "deals"),
            "seated": game == "baccardo",  # Its pack grows with the table.
            "takes": analysis.analysis_of(catalogue.load(game)).takes,
        }
        for game, idle in _GAMES.items()
    ]


def _answer(question: Question) -> bytes:
    asked = msgspec.structs.asdict(question)
    game = catalogue.set_up(asked.pop("game"), asked.pop("players"), asked.pop("options"))
    if game.id not in _GAMES:
        raise Refused(f"This page has odds for {listing(_GAMES)}. `brelan odds` has more.")
    report = analysis.odds(game, **asked)
    pack = [
        {"code": game.pack.codes[card], "copies": copies, "special": game.pack.specials.get(card)}
        for card, copies in Counter(game.pack.cards).items()
    ]
    drawn = sheets.sheets(report)
    words = {"basis": sheets.basis(report), "notes": report["notes"]}
    return msgspec.json.encode(
        {"pack": pack, "sheets": drawn, "letters": sheets.letters(drawn), **words}
    )


class Analyst:
    """It has a thread of its own, so that no table's work ever queues behind its sums."""

    def __init__(self, limits: Limits) -> None:
        self._meters = AddressMeters(limits.odds, "questions about odds")
        self._most = limits.odds_at_once
        self._places = asyncio.Semaphore(self._most)
        self._worker = ThreadPoolExecutor(1, "odds")

    async def answer(self, question: Question, address: str | None) -> bytes:
        self._meters.count(address)
        if self._places.locked():
            raise Refused(f"The server takes {self._most} questions at once. Try again.", 429)
        async with self._places:
            return await asyncio.get_running_loop().run_in_executor(self._worker, _answer, question)

    def close(self) -> None:
        self._worker.shutdown(wait=False, cancel_futures=True)
