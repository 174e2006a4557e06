"""From a record's tags to a `Board`.

endplay reads the values. It takes any word that starts with a P for a pass, so each is first held
to a pattern: a slip must be named, not guessed at.
"""

import re
from collections import Counter
from collections.abc import Iterator

from endplay.types import Bid, Card, Contract, ContractBid, Deal, Denom, PenaltyBid, Player, Vul

from brelan.kernel.errors import BadRecord, quote
from brelan.kernel.words import count, listing
from brelan.pbn.board import COMPASS, PASSED_OUT, Board, Call, Play
from brelan.pbn.text import DEAL_TAGS, TABLE_TAGS, Tags

_PLAYER = "N|E|S|W|NORTH|EAST|SOUTH|WEST"
_BID = "[1-7](?:NT?|[SHDC])"
_RANK = "[2-9TJQKA]"
_HAND = r"(?:-|[2-9TJQKA-]{0,13}(?:\.[2-9TJQKA-]{0,13}){3})"
_FORMS = {
    "Board": ("[0-9]{1,6}", "a number of up to six digits"),
    "Dealer": (_PLAYER, "N, E, S or W"),
    "Declarer": (_PLAYER, "N, E, S or W"),
    "Auction": (_PLAYER, "N, E, S or W"),
    "Play": (_PLAYER, "N, E, S or W"),
    "Vulnerable": ("NONE|LOVE|-|N[-/]?S|E[-/]?W|ALL|BOTH", "None, NS, EW or All"),
    "Deal": (rf"[NESW]: ?{_HAND}(?: {_HAND}){{3}}", "a player and four hands: N:AK2.QJ3.… …"),
    "Contract": (f"PASS|AP|{_BID} ?X?X?", "Pass, or a bid such as 3NT or 4SX"),
    "Result": (
        r"\^?(?:[0-9]{1,2}|=|[+-][0-9]{1,2}|(?:NS|EW) [0-9]{1,2}(?: (?:NS|EW) [0-9]{1,2})?)",
        "a number of tricks",
    ),
}
_SIGNS = str.maketrans("♠♥♦♣−–", "SHDC--", "\ufe0e\ufe0f")
_WORD = re.compile(r"=[0-9]+=|\$[0-9]+|[!?]+|\*|[^=$!?*]+|.")
_CALL = re.compile(f"{_BID}|P|PASS|X|XX|DBL|RDBL|DOUBLE|REDOUBLE")
_CARD = re.compile(f"([SHDC])({_RANK})|({_RANK})([SHDC])")
_SCORE = re.compile(r"(?:(NS|EW) )?([+-]?[0-9]{1,5})(?: (?:NS|EW) [+-]?[0-9]{1,5})?")
_OF_THE_BOARD = ("deal", "dealer", "vulnerable")
_READ = {*DEAL_TAGS, *TABLE_TAGS, *_OF_THE_BOARD, *map(str.lower, COMPASS), "event", "score"}
_PACK = frozenset(rank + suit for rank in "23456789TJQKA" for suit in "SHDC")


class Reader:
    """Reads a file's records in turn, since one may leave out what an earlier one gave."""

    def __init__(self) -> None:
        self._last: dict[str, str] = {}
        self._standing: dict[str, str] = {}
        self._boards: dict[tuple[str, int | None], dict[str, str]] = {}
        self._event = ""

    def read(self, tags: Tags) -> Board | None:
        """None for a record that is only a heading."""
        heading = not tags.has(DEAL_TAGS | TABLE_TAGS)
        warnings = self._fill_in(tags, heading)
        if tags.fault:
            raise BadRecord(tags.fault)
        return None if heading else _board(tags, warnings)

    def _fill_in(self, tags: Tags, heading: bool) -> tuple[str, ...]:
        values = {name: value for name, value in tags.values.items() if name in _READ}
        last = self._last
        for name, value in values.items():
            if value.startswith("##"):  # It stands until another is given.
                values[name] = self._standing[name] = value[2:]
            elif value == "#":
                values[name] = last.get(name, "")
                if name not in last and name in (*DEAL_TAGS, *TABLE_TAGS, *_OF_THE_BOARD):
                    tags.spoil(f"{name.title()} is '#', but the record before gives no value.")
        values = tags.values = self._standing | values
        self._event, self._last = values.get("event", self._event), values
        if heading:
            return ()
        if tags.fault:  # The line that is lost may have been its board's number.
            self._last = {}
            if values.keys() >= DEAL_TAGS:
                self._boards[self._event, board_number(tags)] = values
            return ()
        # A deal is taken only from the same board: a neighbour's would give a wrong score.
        if "board" not in values and values.get("deal") in (None, last.get("deal")):
            values |= {n: last[n] for n in ("board", *_OF_THE_BOARD) if n in last} | values
        key = self._event, board_number(tags)
        earlier = self._boards.get(key, {}) if key[1] is not None else {}
        if values.get("deal") in (None, earlier.get("deal")):
            values |= {name: earlier[name] for name in _OF_THE_BOARD if name in earlier} | values
        self._boards[key] = values
        if key[1] or "vulnerable" not in last or "vulnerable" in values:
            return ()
        values["vulnerable"] = last["vulnerable"]
        return ("It has no board number or Vulnerable tag, so the last record's was used.",)


def board_number(tags: Tags) -> int | None:
    text = tags.values.get("board", "")
    return int(text) if re.fullmatch(_FORMS["Board"][0], text) else None


def _tidy(text: str) -> str:
    return " ".join(text.translate(_SIGNS).upper().split())


def _value(tags: Tags, name: str) -> str | None:
    """A tag's value in its usual form; None if it is missing or unknown."""
    given = tags.values.get(name.lower(), "")
    text, (pattern, wanted) = _tidy(given), _FORMS[name]
    if name == "Deal":
        text = text.replace("10", "T")
    if text in ("", "?") or (text == "-" and name != "Vulnerable"):
        return None
    if not re.fullmatch(pattern, text):
        raise BadRecord(f"{name} is {quote(given, 80)}, but should be {wanted}.")
    return text


def _player(tags: Tags, name: str) -> int | None:
    text = _value(tags, name)
    return None if text is None else int(Player.find(text))


def _board(tags: Tags, warnings: tuple[str, ...]) -> Board:
    _value(tags, "Board")
    number, hands = board_number(tags), _hands(tags)
    skipped, calls = _calls(tags)
    contract = _contract(tags)
    # Programs fill in a declarer and a result of their own for a board that was passed out.
    declarer = None if contract == PASSED_OUT else _player(tags, "Declarer")
    result = None if contract == PASSED_OUT else _value(tags, "Result")
    tricks_of, tricks = _tricks(result, contract)
    score = _SCORE.fullmatch(_tidy(tags.values.get("score", "")))
    return Board(
        number=number,
        dealer=_dealer(tags, number, skipped if calls else None),
        vulnerable=_vulnerable(tags, number),
        hands=hands,
        names=tuple(tags.values.get(name.lower(), "") for name in COMPASS),
        calls=calls,
        play=_play(tags),
        contract=contract,
        declarer=declarer,
        tricks=tricks,
        tricks_of=tricks_of,
        awarded=bool(result and result[0] == "^"),
        score=int(score[2]) if score else None,
        score_of=int(score[1] == "EW") if score and score[1] else None,
        warnings=warnings,
    )


def _dealer(tags: Tags, number: int | None, skipped: int | None) -> int:
    """`skipped` counts the dashes before the first call, if there is one."""
    dealer, first = _player(tags, "Dealer"), _player(tags, "Auction")
    if first is not None and skipped is not None:
        first = (first + skipped) % 4
        if dealer not in (None, first):
            raise BadRecord(f"{COMPASS[dealer or 0]} deals, but {COMPASS[first]} calls first.")
        return first
    if dealer is not None:
        return dealer
    if not number:
        raise BadRecord("It has no Dealer tag, and no board number to tell the dealer by.")
    return int(Player.from_board(number))


def _vulnerable(tags: Tags, number: int | None) -> tuple[bool, bool]:
    if text := _value(tags, "Vulnerable"):
        which = Vul.find(re.sub("LOVE|[-/]", "", text))
    elif number:
        which = Vul.from_board(number)
    else:
        raise BadRecord("It has no Vulnerable tag, and no board number to tell that by.")
    return which in (Vul.ns, Vul.both), which in (Vul.ew, Vul.both)


def _code(card: Card) -> str:
    return card.rank.abbr + "SHDC"[card.suit]


def _hands(tags: Tags) -> tuple[tuple[str, ...], ...]:
    text = _value(tags, "Deal")
    if text is None:
        raise BadRecord("It has no Deal, and no earlier record of the same board gives one.")
    written = [hand.replace("-", "") or "-" for hand in text[2:].split()]
    for place, hand in enumerate(written):
        held = len(hand.replace(".", ""))
        if held != 13 and (hand != "-" or written.count("-") > 1):
            holder = COMPASS[(Player.find(text[0]) + place) % 4]
            cards = "no cards" if hand == "-" else count(held, "card")
            raise BadRecord(f"The Deal gives {holder} {cards}, not 13.")
    suits = (zip("SHDC", hand.split("."), strict=True) for hand in written if hand != "-")
    dealt = Counter(rank + suit for hand in suits for suit, ranks in hand for rank in ranks)
    if twice := [card for card, times in dealt.items() if times > 1]:
        raise BadRecord(f"The Deal has {listing(twice)} more than once.")
    deal, rest = Deal(text[:2] + " ".join(written)), tuple(sorted(_PACK - dealt.keys()))
    return tuple(tuple(map(_code, deal[player])) or rest for player in Player)


def _contract(tags: Tags) -> str | None:
    text = _value(tags, "Contract")
    if text is None or text in ("PASS", "AP"):
        return text and PASSED_OUT
    contract = Contract(text.replace(" ", ""))
    return f"{contract.level}{_strain(contract.denom)}{contract.penalty.abbr.upper()}"


def _strain(denom: Denom) -> str:
    return ("S", "H", "D", "C", "NT")[denom]


def _tricks(result: str | None, contract: str | None) -> tuple[int | None, int | None]:
    """The side, if one is named, and its tricks."""
    if result is None:
        return None, None
    side, words = None, result.lstrip("^").split()
    if len(words) > 1:
        side, tricks = int(words[0] == "EW"), int(words[1])
        if len(words) > 2 and (words[0] == words[2] or tricks + int(words[3]) != 13):
            raise BadRecord(f"Result is {quote(result)}, which does not share out 13 tricks.")
    elif words[0].isdigit():
        tricks = int(words[0])
    elif contract:
        tricks = 6 + int(contract[0]) + int(words[0].replace("=", "0"))
    else:
        raise BadRecord(f"Result is {quote(result)}, which needs a Contract tag to count from.")
    if not 0 <= tricks <= 13:
        raise BadRecord(f"Result is {quote(result)}, but a side takes from 0 to 13 tricks.")
    return side, tricks


def _entries(tags: Tags, section: str) -> Iterator[tuple[str, str]]:
    """A section's calls or cards, each with its notes, up to any mark that ends it."""
    entry, notes = "", list[str]()
    for word in tags.words[section]:
        if word == "*":
            break
        for part in _WORD.findall(word):
            if part[0] == "^":
                raise BadRecord(
                    f"The {section} marks an irregularity with {quote(part)}, "
                    "and the rules allow only legal calls and plays."
                )
            if len(part) > 2 and part[0] == "=":
                keys = ((each, part[1:-1]) for each in (section, "auction", "play", ""))
                notes.append(next(filter(None, map(tags.notes.get, keys)), "alerted"))
            elif part[0] not in "!?*" and not (part[0] == "$" and part[1:]):
                if entry:
                    yield entry, "; ".join(dict.fromkeys(notes))
                entry, notes = part, []
    if entry:
        yield entry, "; ".join(dict.fromkeys(notes))


def _calls(tags: Tags) -> tuple[int, tuple[Call, ...]]:
    """How many places are skipped before the dealer's, and the calls."""
    skipped, calls = 0, list[Call]()
    for entry, note in _entries(tags, "auction"):
        word = _tidy(entry)
        if word == "-" and not calls:
            skipped += 1
        elif word in ("-", "+"):
            break
        elif word == "AP":
            while len(calls) < 4 or any(call.move != "pass" for call in calls[-3:]):
                calls.append(Call("pass"))
        elif _CALL.fullmatch(word):
            calls.append(Call(_move(Bid(word)), note))
        else:
            raise BadRecord(f"Call {len(calls) + 1} is {quote(entry)}, which is not a call.")
    return skipped, tuple(calls)


def _move(bid: Bid) -> str:
    if isinstance(bid, ContractBid):
        return f"bid {bid.level}{_strain(bid.denom)}"
    assert isinstance(bid, PenaltyBid)
    return ("pass", "double", "redouble")[len(bid.penalty.abbr)]


def _play(tags: Tags) -> tuple[tuple[Play, ...], ...]:
    """The columns keep to their players, whoever leads; they are turned to start with North's."""
    cards = list[Play]()
    for entry, note in _entries(tags, "play"):
        word = _tidy(entry).replace("10", "T")
        if word in ("-", "--", "+"):
            cards.append(Play(None))
        elif found := _CARD.fullmatch(word):
            cards.append(Play(_code(Card(word if found[1] else word[::-1])), note))
        elif len(cards) == 52:  # What follows a whole deal is no part of it.
            break
        else:
            raise BadRecord(f"Trick {len(cards) // 4 + 1} has {quote(entry)}, which is not a card.")
    while cards and cards[-1].card is None:
        cards.pop()
    if not cards:
        return ()
    if len(cards) > 52:
        raise BadRecord(f"The play has {len(cards)} cards, and a deal has only 52.")
    if (first := _player(tags, "Play")) is None:
        raise BadRecord("The Play tag does not say whose cards are in the first column.")
    cards += [Play(None)] * (-len(cards) % 4)
    return tuple(
        tuple(cards[start + (player - first) % 4] for player in range(4))
        for start in range(0, len(cards), 4)
    )
