"""Exports are read by endplay's own decoder and scored by its own table."""

import json
import random
from itertools import product

import pytest
from endplay.parsers import pbn
from endplay.types import Contract, Player, Vul
from msgspec.structs import replace

import brelan
from brelan.records.record import write_up
from brelan.scene import wire_events as wire
from tests.pbn.boards import (
    ANNOTATED,
    AUCTION,
    CLAIMED,
    FIRST_SIX,
    HEAD,
    ONE_DOWN,
    RESULT,
    SWAPPED,
    WHOLE,
    edited,
    line,
)


def played(seed, moves=None, **options):
    """Random play, passing often enough for contracts to be made."""
    state, rng = brelan.load("bridge", **options).new_state(seed), random.Random(seed)
    while not state.is_over and state.move_number != moves:
        legal = state.legal_moves()
        if "pass" in legal:
            legal = ["pass"] if rng.random() < 0.6 else legal[:6]
        state.apply(rng.choice(legal))
    return state


def score_ns(board):
    if board.contract.is_passout():
        return 0
    declarer = board.contract.declarer
    return board.contract.score(board.vul) * (1 if declarer in (Player.north, Player.south) else -1)


@pytest.mark.parametrize("first", [1, 14])
def test_duplicate_boards_mean_the_same_to_endplay_and_come_back(read, first):
    record = played(first, scoring="duplicate", boards=32, first_board=first).record()
    text = brelan.export_pbn(replace(record, names=("0", "1", "2", "3")))
    boards = pbn.loads(text)
    assert [board.board_num for board in boards] == list(range(first, first + 32))
    for board in boards:
        assert board.dealer == Player.from_board(board.board_num)
        assert board.vul == Vul.from_board(board.board_num)
        assert board.info["Score"] == f"NS {score_ns(board)}"
        if not (contract := board.contract).is_passout():
            bid = Contract.from_auction(board.dealer, board.auction)
            assert (bid.level, bid.denom, bid.declarer) == (
                contract.level,
                contract.denom,
                contract.declarer,
            )
            assert sorted(map(str, board.play)) == sorted(
                str(card) for player in Player for card in board.deal[player]
            )
    north = int(boards[0].info["North"])
    results = record.outcome.results
    assert sum(map(score_ns, boards)) == results[north] - results[(north + 1) % 4]
    again = read(text)
    assert [(each.score_ns, each.warnings) for each in again] == [(score_ns(b), ()) for b in boards]


def test_a_rubbers_vulnerability_follows_its_games():
    game = brelan.load("bridge")
    state, bot = game.new_state(3), brelan.bot("steady", game, seed=0)
    expected = {}
    while not state.is_over:
        view = state.view(state.turn)
        if "pass" in view.legal_moves():
            scene = json.loads(view.to_json())
            expected[scene["deal"]] = ["Vulnerable" in seat["notes"] for seat in scene["seats"]]
        state.apply(bot.choose(view))
    text = brelan.export_pbn(replace(state.record(), names=("0", "1", "2", "3")))
    boards = pbn.loads(text)
    north, east = (int(boards[0].info[name]) for name in ("North", "East"))
    assert [(b.vul in (Vul.ns, Vul.both), b.vul in (Vul.ew, Vul.both)) for b in boards] == [
        (seats[north], seats[east]) for seats in expected.values()
    ]
    assert {board.vul for board in boards} > {Vul.none}
    assert '[Scoring "Rubber"]' in text
    assert "[Score " not in text


@pytest.mark.parametrize(
    "held",
    [
        WHOLE,
        CLAIMED,
        edited(CLAIMED, '"7"', '"5"'),
        edited(WHOLE, '"7"', '"^9"'),
        HEAD + edited(RESULT, "2S", "2SXX"),
        HEAD + '[Auction "E"]\nAP',
        HEAD + '[Auction "E"]\n1C X',
        HEAD + AUCTION,
        HEAD,
        edited(HEAD, '"NS"', '"None"') + RESULT,
        HEAD + AUCTION + FIRST_SIX + "- - + -",
        HEAD + AUCTION + FIRST_SIX + "+ - D8 D5",
        HEAD + AUCTION + '[Play "E"]\nCA +',
        SWAPPED,
        HEAD + edited(RESULT, '"N"', '"^S"'),
        ANNOTATED,
        edited(ANNOTATED, "Pass 2S Pass Pass\nPass", "*"),
    ],
    ids=range(17),
)
def test_an_imported_board_goes_out_as_it_came_in(read, held):
    (result,) = read(held)
    text = brelan.export_pbn(brelan.Record.from_json(result.record().to_json()))
    (again,) = read(text)
    assert line(again) == line(result)
    assert again.record() == result.record()
    assert ("[Auction" in text) == ("[Auction" in held and not result.warnings)


def test_the_text_is_in_the_standards_export_form(read):
    text = brelan.export_pbn(
        read(edited(CLAIMED, '"2S"', '"2sx"', "2S Pass", "2S X Pass"))[0].record()
    )
    tags = [row[1:].split()[0] for row in text.splitlines() if row.startswith("[")]
    mandatory = "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring"
    assert tags[:15] == f"{mandatory} Declarer Contract Result".split()
    assert '[North "Zoë"]\n' in text
    assert '[Contract "2SX"]\n[Result "7"]\n' in text
    assert '[Deal "E:T98.765.432.AKQJ 765.432.AKQJ.T98 432.AKQJ.T98.765 AKQJ.T98.765.432"]' in text
    assert tags[15:] == ["Score", "Auction", "Play"]
    assert '[Score "NS -200"]' in text
    assert text.endswith("H7 H4 HQ HT\n- - D8 -\n*\n")


@pytest.mark.parametrize("moves", [0, 2, 30])
def test_an_unfinished_deal_has_no_result(read, moves):
    state = played(1, moves)
    text = brelan.export_pbn(state.record())
    (result,) = read(text)
    assert ("+" in text, "*" in text) == (moves > 0, False)
    assert (result.error, result.score_ns, result.warnings) == (None, None, ())
    assert result.record().moves == state.record().moves


def test_names_are_escaped(read):
    names = ('A"]\n[Result "13', "B\\", "#", "\x1b[2J李")
    text = brelan.export_pbn(replace(played(1, deals=1).record(), names=names))
    assert "\x1b" not in text
    found = {name.rpartition(" (")[0] for name in read(text)[0].record().names}
    assert found == {'A"] [Result "13', "B\\", "", "[2J李"}


def exported(read, held):
    (result,) = read(held)
    return brelan.export_pbn(brelan.Record.from_json(result.record().to_json()))


def test_tags_and_notes_come_out_where_they_went_in(read):
    text = exported(read, ANNOTATED)
    (board,) = pbn.loads(text)
    assert [board.info[name] for name in ("Event", "Site", "Date", "Scoring", "Room", "North")] == [
        *("#1 club", "Tromsø", "2024.03.09", "IMP", "Open"),
        "Zoë Featherstonehaugh-Cholmondeley",
    ]
    said = {n: bid.announcement for n, bid in enumerate(board.auction) if bid.announcement}
    assert said == {1: "may be short, as @2 knows", 3: "four: or more"}
    assert (len(board.play), score_ns(board)) == (52, -100)
    # West leads to the fifth trick, so his card is played before East's but written after it.
    assert "\nH6 =4= H3 HK =5= H9\n" in text
    assert text.endswith('[Note "4:count"]\n[Note "5:cashing"]\n')
    assert '[Note "3:nothing refers to this"]' in text


def test_a_board_keeps_its_number_whoever_deals_or_is_vulnerable(read):
    for dealer, vulnerable in product("NESW", ("None", "NS", "EW", "All")):
        held = edited(HEAD, '"NS"', f'"{vulnerable}"', '"E"', f'"{dealer}"') + RESULT
        text = exported(read, held)
        (board,), (given,) = pbn.loads(text), pbn.loads(held)
        assert (board.board_num, board.dealer, board.vul) == (2, given.dealer, given.vul)
        assert board.deal.to_pbn() == given.deal.to_pbn()
        assert f'[Deal "{dealer}:' in text


def test_endplay_reads_an_unfinished_play(read):
    text = exported(read, HEAD + AUCTION + FIRST_SIX + "+ - D8 D5")
    assert text.endswith("\n+ - D8 D5\n")
    assert len(pbn.loads(text)[0].play) == 26


@pytest.mark.parametrize("held", [WHOLE, CLAIMED, HEAD + RESULT], ids=range(3))
def test_a_record_from_before_there_were_tags_is_exported(read, held):
    text = brelan.export_pbn(replace(read(held)[0].record(), tags={}))
    assert (line(*read(text)), "[Auction" in text) == (ONE_DOWN, "[Auction" in held)
    assert '[North "Zoë"]' in text


def test_a_records_tags_cannot_forge_its_result(read):
    tags = {"result": "13", 'A "b"]\n[Deal': "x", "Event": '"]\n\n[Board "9', "Board": "x"}
    text = brelan.export_pbn(replace(read(WHOLE)[0].record(), tags=tags))
    assert [line(each) for each in read(text)] == [ONE_DOWN]
    assert '"13"' not in text


def test_what_cannot_be_exported_is_named():
    state = played(1, deals=1)
    record = state.record()
    lost = next(e for e in record.events if isinstance(e, wire.Move))
    for wrong, cause in [
        (state, "made from a record"),
        (brelan.load("auction-bridge").new_state(1).record(), "record of 'auction-bridge'"),
        (
            write_up((view := played(1, 9).view(0)).table, view.events, None),
            "only what one seat saw",
        ),
        (replace(record, events=tuple(e for e in record.events if e is not lost)), "four hands"),
        (replace(record, events=()), "no deal"),
    ]:
        with pytest.raises(brelan.BrelanError, match=cause):
            brelan.export_pbn(wrong)
