"""The card room under load, on loopback; and whether a move costs more late in a match.

`python benchmarks/room_load.py [--tables 200] [--seconds 70]` starts `brelan serve` on a folder of
its own. The players run in this process, so they share the machine with the server.
"""

import argparse
import asyncio
import gc
import json
import os
import random
import resource
import secrets
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import httpx
import msgspec
from websockets.asyncio.client import ClientConnection, connect

import brelan
from brelan.room.frames import frames
from brelan.room.moves import after_batch

GAME, SEATS = "black-lady", 4
MOST_MS, MOST_MB, MOST_GROWTH = 100, 500, 1.25


class Offer(msgspec.Struct):
    moves: dict[str, str]


class Scene(msgspec.Struct):
    move_number: int
    turn: int | None
    offers: list[Offer]


class Message(msgspec.Struct):
    type: str
    scene: Scene | None = None
    text: str = ""


async def expect(socket: ClientConnection, kind: str) -> Message:
    while (message := msgspec.json.decode(await socket.recv(False), type=Message)).type != kind:
        if message.type in ("refusal", "closed"):
            raise RuntimeError(message.text)
    return message


async def next_scene(socket: ClientConnection) -> Scene:
    """The scene that a move leads to, past any frame that closes a deal."""
    while (scene := (await expect(socket, "advance")).scene) is None or scene.turn is None:
        pass
    return scene


async def open_table(http: httpx.AsyncClient) -> tuple[list[ClientConnection], list[Scene]]:
    tokens = [secrets.token_hex(32) for _ in range(SEATS)]
    wish = {"game": GAME, "name": "Host", "shared": True, "options": {"target": 10_000}}
    made = await http.post(
        "/api/tables", json=wish, headers={"authorization": f"Bearer {tokens[0]}"}
    )
    address = f"ws://{http.base_url.netloc.decode()}/api/tables/{made.json()['id']}/socket"
    sockets = [await connect(address, proxy=None, ping_interval=None) for _ in tokens]
    for seat, (socket, token) in enumerate(zip(sockets, tokens, strict=True)):
        for message in (
            {"type": "hello", "token": token},
            {"type": "sit", "seat": seat, "name": f"Seat {seat}"},
            {"type": "contribute", "randomness": secrets.token_hex(32)},
            {"type": "ping"},
        ):
            await socket.send(json.dumps(message))
        await expect(socket, "pong")
    await sockets[0].send('{"type": "start"}')
    return sockets, [await next_scene(socket) for socket in sockets]


async def play(sockets: list[ClientConnection], scenes: list[Scene], seconds: int) -> list[float]:
    """Each move's wait, from when it was due until the last seat has it."""
    start, waits = time.perf_counter() + random.random(), []
    for second in range(seconds):
        await asyncio.sleep(start + second - time.perf_counter())
        seat = scenes[0].turn or 0
        move = random.choice(list(scenes[seat].offers[0].moves.values()))
        wish = {"type": "play", "moves": [move], "number": scenes[seat].move_number}
        await sockets[seat].send(json.dumps(wish))
        scenes = [await next_scene(socket) for socket in sockets]
        waits.append(time.perf_counter() - start - second)
    return waits


def cpu_seconds(process: int) -> float:
    """What a running process has used so far, where the system tells."""
    stat = Path(f"/proc/{process}/stat")
    ticks = stat.read_text().rpartition(")")[2].split()[11:13] if stat.exists() else ["nan"]
    return sum(map(float, ticks)) / os.sysconf("SC_CLK_TCK")


async def crowd(url: str, server: int, tables: int, seconds: int) -> tuple[list[float], float]:
    """Every move's wait, and the server's CPU time for one move, in milliseconds."""
    async with httpx.AsyncClient(base_url=url, trust_env=False, timeout=60) as http:
        await http.get("/api/games")  # As a browser would, so that every game is in memory.
        opened = [await open_table(http) for _ in range(tables)]
    gc.freeze()  # This process's pauses are not the server's.
    before = cpu_seconds(server)
    waits = await asyncio.gather(*(play(sockets, scenes, seconds) for sockets, scenes in opened))
    cost = (cpu_seconds(server) - before) / (tables * seconds)
    await asyncio.gather(*(socket.close() for sockets, _ in opened for socket in sockets))
    return [1000 * wait for table in waits for wait in table], 1000 * cost


def load(tables: int, seconds: int) -> bool:
    hard = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (SEATS * tables + 200, hard))
    with tempfile.TemporaryDirectory() as data:
        command = [sys.executable, "-c", "from brelan.cli import main; main()", "serve"]
        command += ["--no-browser", "--port", "0", "--data", data]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                assert server.stdout
                url = server.stdout.readline().split()[-1]
                waits, cost = asyncio.run(crowd(url, server.pid, tables, seconds))
            finally:
                server.terminate()
    used = resource.getrusage(resource.RUSAGE_CHILDREN)
    megabytes = used.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    cuts = statistics.quantiles(waits, n=100, method="inclusive")
    print(
        f"{tables} tables, {len(waits):,} moves: median {cuts[49]:.1f} ms, 99% within "
        f"{cuts[98]:.1f} ms (target {MOST_MS}), slowest {max(waits):.0f} ms. The server peaked at "
        f"{megabytes:.0f} MB (target {MOST_MB}), and used {cost:.1f} ms of CPU a move."
    )
    return cuts[98] <= MOST_MS and megabytes < MOST_MB


class Match:
    """The work that the server does for a move, apart from the disk and the sockets."""

    def __init__(self, deals_played: int) -> None:
        self.state = brelan.load(GAME, target=1_000_000, passing="left").new_state(seed=1)
        self.rng, self.since = random.Random(1), [0] * SEATS
        for _ in range(deals_played):
            self.deal()

    def deal(self) -> float:
        start = time.process_time()
        for _ in range(12 + 52):
            move = str(self.rng.choice(self.state.legal_moves()))
            self.state = after_batch(self.state, self.state.turn or 0, [move])
            self.since = [frames(self.state, *seat)[1] for seat in enumerate(self.since)]
        return (time.process_time() - start) / (12 + 52)


def growth(late: int = 90, rounds: int = 9) -> bool:
    old = Match(late)
    costs = [(Match(1).deal(), old.deal()) for _ in range(rounds)]
    ratio = statistics.median(after / before for before, after in costs)
    print(
        f"A move after {late} deals costs {ratio:.2f} times one in the second deal (target "
        f"{MOST_GROWTH}), which takes {1000 * statistics.median(c for c, _ in costs):.2f} ms."
    )
    return ratio <= MOST_GROWTH


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=200)
    parser.add_argument("--seconds", type=int, default=70, help="65 or more takes in a new deal")
    given = parser.parse_args()
    sys.exit(0 if all([load(given.tables, given.seconds), growth()]) else 1)
