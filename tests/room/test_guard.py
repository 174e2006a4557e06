"""Hosts, origins, headers, bad input and limits."""

import json
import re
import socket

import pytest
from msgspec.structs import replace
from websockets.exceptions import ConnectionClosed, InvalidStatus

from brelan.games import catalogue
from brelan.room import lobby
from brelan.room.settings import Limits, Rate
from tests.room.harness import UNHURRIED, call, new_table, new_token, record_of, wait_until

SLOW = 1e-6  # A second, so that a token bucket does not refill while a test runs.
# The server trusts a proxy on its own machine to say whom a request is from.
AFAR, ELSEWHERE = ({"x-forwarded-for": f"192.0.2.{n}"} for n in (1, 2))


def limited(serve, **limits):
    return serve(limits=replace(UNHURRIED, **limits))


@pytest.mark.parametrize("path", ["/", "/t/abc", "/static/main.js", "/api/games", "/nowhere"])
def test_every_response_has_the_content_security_policy(server, path):
    policy = call(server, "GET", path).headers["content-security-policy"]
    assert "default-src 'none'" in policy
    assert "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|data:|http", policy)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"host": "localhost:1"}, 200),
        ({"host": "[::1]:1", "origin": "http://[::1]:1"}, 200),
        ({"host": "cards.example"}, 421),
        ({"host": "127.0.0.1.cards.example"}, 421),
        ({"host": "cards.example@localhost"}, 421),
        ({"origin": "http://cards.example"}, 403),
        ({"origin": "http://127.0.0.1:1"}, 403),
        ({"origin": "null"}, 403),
    ],
)
def test_host_and_origin_are_checked(server, headers, status):
    assert call(server, "GET", "/api/tables", new_token(), headers).status_code == status


def test_a_socket_from_another_site_is_refused(server, gather, join):
    (ann,) = gather(server, 1)
    assert join(server, ann.table, origin=server.url).scene
    with pytest.raises(InvalidStatus, match="403"):
        join(server, ann.table, origin="http://cards.example")


def test_a_public_url_is_let_in_and_goes_on_the_invitation(serve):
    server = serve(public_url="HTTPS://Cards.Example:443/")
    proxied = {"host": "cards.example", "origin": "https://cards.example"}
    for headers in (proxied, {}):
        invite = call(server, "GET", "/api/tables/abc/invite", headers=headers).json()
        assert (invite["link"], invite["reachable"]) == ("https://cards.example/t/abc", True)
    assert invite["qr"][0].startswith("11111110")  # The corner of a finder pattern.


@pytest.mark.parametrize(
    ("wish", "cause"),
    [
        ({"game": "bouree"}, "Did you mean"),
        ({"players": 16}, "3 to 6"),
        ({"options": {"pasing": "none"}}, "'passing'"),
        ({"options": {"players": 3}}, "no option 'players'"),
        ({"options": {"deals": "many"}}, "Option deals takes"),
        ({"options": {"deals": [[1]]}}, "not understood"),
        ({"level": "wizard"}, "levels are"),
        ({"deck": "AS AS"}, "AS|A♠"),
        ({"seed": 2**300}, "256 bits"),
        ({"seat": 4}, "no seat 4"),
        ({"name": ""}, "A name takes"),
        ({"host": "me"}, "unknown field"),
    ],
)
def test_a_bad_table_is_refused_with_its_cause(server, wish, cause):
    token, wish = new_token(), {"game": "black-lady", "name": "Ann", **wish}
    answer = call(server, "POST", "/api/tables", token, json=wish)
    assert answer.status_code == 400
    assert re.search(cause, answer.json()["error"])
    assert call(server, "GET", "/api/tables", token).json() == []


@pytest.mark.parametrize("token", [None, "secret", "A" * 64])
def test_a_guessable_token_is_refused(server, token):
    assert call(server, "GET", "/api/tables", token).status_code == 401


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        b"\xff",
        '{"type": "dance"}',
        '{"type": "chat", "text": "\\ud800"}',
        '{"type": "play", "moves": [], "number": 0}',
        '{"x": ' + "[" * 8000 + "]" * 8000 + ', "type": "ping"}',
    ],
    ids=lambda text: str(text)[:30],
)
def test_a_bad_message_is_refused_and_the_connection_stays_up(server, solo, text):
    ann = solo(server)
    ann.socket.send(text)
    (refusal,) = ann.catch_up()
    assert re.search("not understood|nested too deeply", refusal)


def test_a_long_message_ends_the_connection(server, solo):
    ann = solo(server)
    ann.send("chat", text="x" * 16 * 1024)
    with pytest.raises(ConnectionClosed, match="1009"):
        ann.expect("pong")


def test_a_silent_connection_is_closed(serve, join):
    server = limited(serve, hello_seconds=0.01)
    assert "hello" in join(server, "abc", greeted=False, hello=False).read()["text"]


def test_rates_on_a_connection(serve, solo):
    ann = solo(limited(serve, messages=Rate(20, SLOW), chat=Rate(2, SLOW)))
    ann.do("chat", text="one")
    ann.do("chat", text="two")
    assert "Too many lines of chat" in ann.refused("chat", text="three")
    for _ in range(10):  # Eleven messages have gone before these.
        ann.send("ping")
    assert "Too many messages" in ann.expect("closed")["text"]


def test_rates_by_address(serve):
    server = limited(serve, requests=Rate(4, SLOW), new_tables=Rate(1, SLOW), records=Rate(1, SLOW))

    def post(path, headers):
        wish = {"game": "bourre", "name": "Ann"}
        return call(server, "POST", path, new_token(), headers, json=wish).status_code

    assert [post("/api/tables", AFAR) for _ in range(2)] == [201, 429]
    assert [post("/api/records", AFAR) for _ in range(2)] == [400, 429]
    assert "Too many requests" in call(server, "GET", "/api/games", headers=AFAR).text
    assert post("/api/tables", ELSEWHERE) == 201


def test_limits_on_tables(serve, join):
    server, ann = limited(serve, tables_by_player=2, stored_tables=3, open_tables=1), new_token()
    first, second = new_table(server, ann), new_table(server, ann)
    wish = {"game": "bourre", "name": "Ann"}
    assert "at most 2 tables" in call(server, "POST", "/api/tables", ann, json=wish).text
    new_table(server, new_token())
    assert "at most 3 tables" in call(server, "POST", "/api/tables", new_token(), json=wish).text
    sitting = join(server, first, ann)
    assert "room is full" in join(server, second, ann, greeted=False).read()["text"]
    sitting.close()
    wait_until(lambda: not server.room.tables[first].connections)
    assert join(server, second, ann).company["you"] == 0


def test_limits_on_connections(serve, gather, join):
    limits = {"connections_by_address": 1, "connections_by_player": 2, "spectators": 1}
    server = limited(serve, connections=4, **limits)
    (ann,) = gather(server, 1)

    def turned_away(**more):
        client = join(server, ann.table, greeted=False, hello=False, **more)
        text = client.read()["text"]
        client.close()
        return text

    join(server, ann.table, additional_headers=AFAR)
    assert "One address" in turned_away(additional_headers=AFAR)
    assert "at most 1 may watch" in join(server, ann.table, greeted=False).read()["text"]
    wait_until(lambda: server.room.connections.total() == 2)
    join(server, ann.table, ann.token)
    join(server, ann.table, ann.token)
    assert "other tabs" in ann.expect("closed")["text"]
    wait_until(lambda: server.room.connections.total() == 3)
    join(server, ann.table, greeted=False, hello=False)
    wait_until(lambda: server.room.connections.total() == 4)
    assert "takes 4 connections" in turned_away()


def test_a_client_that_stops_reading_holds_up_nobody_and_is_dropped(serve, gather, join):
    server = limited(serve, backlog_bytes=200_000)
    server._socket.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
    (ann,) = gather(server, 1, options={"deals": 4, "target": 1000})
    narrow = socket.socket()
    narrow.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    narrow.connect(("127.0.0.1", int(server.url.rpartition(":")[2])))
    slow = join(server, ann.table, sock=narrow, max_queue=1, close_timeout=0)
    ann.until(lambda: ann.company["spectators"] == 1)
    ann.play_out()
    ann.until(lambda: ann.company["spectators"] == 0)
    assert ann.scene["deal"] == 4
    assert slow.scene["deal"] == 1


def test_a_record_can_be_opened_again_but_a_bad_one_is_named(server, solo):
    ann = solo(server, "bourre", options={"deals": 1})
    ann.play_out()
    record = record_of(server, ann)
    text = json.dumps(record, indent=1)

    def upload(content):
        return call(server, "POST", "/api/records", content=content).json()

    opened = upload(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    added = {name: opened[name] for name in ("verification", "key")}
    assert opened == record | {"verified": True} | added
    assert "That file is cut off" in upload(text[:999])["error"]
    assert "newer record" in upload(json.dumps(record | {"version": 99}))["error"]
    deep = text.replace('"options": {', '"options": {"x":' + "[" * 10**5 + "]" * 10**5 + ",")
    assert "damaged" in upload(deep)["error"]


def test_uploads_are_limited_with_or_without_a_length(serve):
    server = serve(limits=Limits(upload_bytes=2048))
    for content in (b" " * 2049, iter([b" " * 1500] * 2)):
        answer = call(server, "POST", "/api/records", content=content)
        assert (answer.status_code, "limit is 2 KB" in answer.text) == (413, True)


def test_rules_are_rendered_with_html_off(server, monkeypatch):
    page = "<script>x</script> [a](javascript:x)\n\n| a |\n|--:|\n| 1 |"
    monkeypatch.setattr(lobby, "rules_page", lambda name: page)
    html = lobby._render.__wrapped__("bourre")
    assert "&lt;script&gt;" in html
    assert ("href" in html, "style" in html, 'class="align-right"' in html) == (False, False, True)
    assert call(server, "GET", "/api/games/nothing/rules").status_code == 400


def test_a_game_that_fails_to_load_leaves_the_others_in_the_lobby(server, monkeypatch):
    files = catalogue.files()
    broken = {"bourre": files["bourre"], "lost": files["bourre"].with_name("lost.py")}
    monkeypatch.setattr(catalogue, "files", lambda: broken)
    assert [game["id"] for game in call(server, "GET", "/api/games").json()["games"]] == ["bourre"]
