"""No test listens on `::`, so these give the server's application the peers that it would see."""

import asyncio

import httpx
import pytest

from brelan.room.server import Server
from brelan.room.settings import Limits, Rate, Settings

ONE, OTHER = "203.0.113.1", "203.0.113.2"


def statuses(folder, peer, clients):
    """The answers to a request for each client, where an address may make only one."""
    server = Server(Settings(data=folder, limits=Limits(requests=Rate(1, 1e-9))))
    config = server._uvicorn.config
    config.load()

    async def ask():
        transport = httpx.ASGITransport(config.loaded_app, client=(peer, 1))
        async with httpx.AsyncClient(transport=transport, base_url="http://localhost") as client:
            return [
                (await client.get("/api/games", headers={"x-forwarded-for": address})).status_code
                for address in clients
            ]

    try:
        return asyncio.run(ask())
    finally:
        server.stop()
        server.run()


@pytest.mark.parametrize(
    ("allowed", "proxy"),
    [
        ("", "127.0.0.1"),
        ("", "::1"),
        ("", "::ffff:127.0.0.1"),
        ("", "::ffff:127.0.0.2"),
        ("192.0.2.7", "::ffff:127.0.0.1"),
        ("192.0.2.7", "192.0.2.7"),
        ("192.0.2.7", "::ffff:192.0.2.7"),
        ("2001:db8::1, 192.0.2.0/24", "::ffff:192.0.2.7"),
        ("::ffff:192.0.2.7", "::ffff:192.0.2.7"),
        ("::ffff:192.0.2.7", "192.0.2.7"),
        ("*", "::ffff:192.0.2.7"),
    ],
)
def test_each_client_behind_a_trusted_proxy_is_rate_limited(tmp_path, monkeypatch, allowed, proxy):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", allowed)
    assert statuses(tmp_path, proxy, [ONE, OTHER, ONE, f"::ffff:{OTHER}"]) == [200, 200, 429, 429]


@pytest.mark.parametrize("allowed", ["", "192.0.2.7"])
def test_only_a_trusted_proxy_may_forward_an_address(tmp_path, monkeypatch, allowed):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", allowed)
    assert statuses(tmp_path, "::ffff:192.0.2.8", [ONE, OTHER, "127.0.0.1"]) == [200, 429, 429]
