"""Hurrying the bots. Their pause here is an hour, so a bot that moves at all was hurried."""

import pytest

from tests.room.harness import first_move, running


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("room"), bot_pause=3600) as server:
        yield server


@pytest.fixture
def stands_still(server, solo):
    """Whether a table makes no move while the bots of a hurried one play several tricks."""

    def stands_still(client):
        client.catch_up()
        before = client.scene["move_number"]
        other = solo(server, seed=1, options={"passing": "none"})
        other.do("pace", instant=True)
        while other.wait_for_turn() and other.scene["move_number"] < 12:
            other.play(first_move(other.scene))
        client.catch_up()
        return client.scene["move_number"] == before

    return stands_still


def play_until_a_bot_is_on_turn(*players):
    while mover := next((player for player in players if player.scene["offers"]), None):
        mover.play(first_move(mover.scene))
        for player in players:
            player.catch_up()


def test_instant_hurries_a_private_table_while_it_is_wanted(server, solo, join, stands_still):
    ann = solo(server, seed=1, options={"passing": "none"})
    play_until_a_bot_is_on_turn(ann)
    assert stands_still(ann)
    tab = join(server, ann.table, ann.token)
    tab.do("pace", instant=True)
    assert ann.wait_for_turn()
    tab.do("pace", instant=False)
    play_until_a_bot_is_on_turn(ann)
    assert stands_still(ann)


def test_a_skip_ends_at_the_players_turn(server, solo, stands_still):
    ann = solo(server, seed=1, options={"passing": "none"})
    play_until_a_bot_is_on_turn(ann)
    ann.do("pace", skip="match")
    assert ann.wait_for_turn()
    play_until_a_bot_is_on_turn(ann)
    assert stands_still(ann)


def test_a_skip_is_for_the_deal_that_it_names(server, solo, stands_still):
    ann = solo(server, seed=1, options={"passing": "none"})
    play_until_a_bot_is_on_turn(ann)
    ann.do("pace", skip="deal", deal=ann.scene["deal"] - 1)
    assert stands_still(ann)
    ann.do("pace", skip="deal", deal=ann.scene["deal"])
    assert ann.wait_for_turn()


def test_a_shared_table_hurries_only_when_all_its_players_skip(server, gather, join, stands_still):
    ann, bob = gather(server, 2, options={"passing": "none"})
    play_until_a_bot_is_on_turn(ann, bob)
    assert "watching" in join(server, ann.table).refused("pace", skip="match")
    ann.do("pace", instant=True, skip="match")
    bob.do("pace", instant=True)
    assert stands_still(ann)
    bob.do("pace", skip="match")
    ann.until(lambda: ann.scene["turn"] in (0, 1))
