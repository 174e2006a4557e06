"""Writing a match's record as PBN, with endplay's encoder."""

from endplay.parsers.pbn import PBNEncoder
from endplay.types import Bid, Board, Card, Contract, Deal, Player, Vul

from brelan.kernel.record import Record
from brelan.pbn import deals
from brelan.pbn.board import COMPASS, PASSED_OUT
from brelan.pbn.replaying import printable

# The standard's Latin-1 cannot hold every name, so the text says that it is UTF-8.
_HEADING = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n"
_MOST_NAME = 100
_VULNERABLE = ((Vul.none, Vul.ew), (Vul.ns, Vul.both))


def write(record: Record) -> str:
    return _HEADING + "\n".join(map(_text, deals.deals_of(record)))


def _text(deal: deals.Deal) -> str:
    encoder, done = PBNEncoder(), deal.done  # type: ignore[no-untyped-call]
    encoder.export_board(_board(deal))
    tags: dict[str, str] = {tag[1:].partition(" ")[0]: tag for tag in encoder.tags}
    # endplay writes a double in lower case, and has no way to say that a result is not known.
    unknown = "" if done.contract == PASSED_OUT else "?"
    result = unknown if done.tricks is None else f"{'^' * deal.board.awarded}{done.tricks}"
    values = {"Declarer": done.declarer or unknown, "Contract": done.contract or "?"}
    for name, value in (values | {"Result": result}).items():
        tags[name] = f'[{name} "{value}"]\n'
    if done.contract is None and "Auction" in tags:
        tags["Auction"] += "*\n"
    return "".join(tags.values())


def _board(deal: deals.Deal) -> Board:
    ours, done = deal.board, deal.done
    hands, contract = Deal(), Contract(done.contract or PASSED_OUT)
    for player, cards in zip(Player, ours.hands, strict=True):
        hands[player].extend(card[::-1] for card in cards)
    contract.declarer = Player.find(done.declarer or "N")
    board = Board(
        hands,
        [Bid(call.move.removeprefix("bid ")) for call in ours.calls],
        [Card(card[::-1]) for card in deal.cards],
        ours.number,
        vul=_VULNERABLE[ours.vulnerable[0]][ours.vulnerable[1]],
        dealer=Player(ours.dealer),
        contract=contract,
        claimed=len(deal.cards) < 52,
    )
    for tag, name in zip(COMPASS, ours.names, strict=True):
        # A leading # would copy the last record's value.
        name = printable(name, _MOST_NAME).lstrip("#").replace("\\", "\\\\").replace('"', '\\"')
        board.info[tag] = name or "?"
    board.info["Site"] = "Brelan"
    board.info["Date"] = "????.??.??"
    board.info["Scoring"] = "?" if deal.duplicate else "Rubber"
    if deal.duplicate and done.score_ns is not None:
        board.info["Score"] = f"NS {done.score_ns}"
    return board
