from contextlib import ExitStack

import pytest

from tests.room.harness import Client, new_table, new_token, running

NAMES = ("Ann", "Bob", "Cyd", "Dee")


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with running(tmp_path_factory.mktemp("room")) as server:
        yield server


@pytest.fixture
def serve(tmp_path):
    """Start a server of the test's own, with other settings."""
    with ExitStack() as stack:
        yield lambda **settings: stack.enter_context(running(tmp_path, **settings))


@pytest.fixture
def join(serve):  # It asks for `serve` so that clients leave before their server does.
    clients = []

    def join(server, table, token=None, greeted=True, **more):
        clients.append(client := Client(server, table, token, **more))
        if greeted:
            client.expect("lines")
        return client

    yield join
    for client in clients:
        client.close()


@pytest.fixture
def solo(join):
    """A player at a private table that has begun."""

    def solo(server, game="black-lady", **terms):
        token = new_token()
        return join(server, new_table(server, token, game, **terms), token).start()

    return solo


@pytest.fixture
def gather(join):
    """Players in the first seats of a shared table. The first is the host."""

    def gather(server, humans, game="black-lady", start=True, **terms):
        token = new_token()
        table = new_table(server, token, game, shared=True, **terms)
        players = []
        for seat in range(humans):
            players.append(player := join(server, table, None if seat else token))
            player.do("sit", seat=seat, name=NAMES[seat])
            player.do("contribute", randomness=str(seat) * 64)
        if start:
            players[0].do("start")
        for player in players:
            player.catch_up()
        return players

    return gather
