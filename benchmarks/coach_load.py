"""How much the coach and the experts slow another table's moves.

    python -m benchmarks.coach_load

One player moves and undoes in a patience, on a real server on loopback. Rounds alternate between
an idle room, and one in which a hint and two expert bots are always being worked on.
"""

import statistics
import tempfile
import threading
import time
from pathlib import Path

from tests.room.harness import Client, Process, first_move, new_table, new_token

ROUNDS, MOVES = 4, 20


def sit(server, game, **terms):
    token = new_token()
    client = Client(server, new_table(server, token, game, **terms), token)
    client.expect("lines")
    return client.start()


def ask_for_hints(client, stop):
    while not stop.is_set():
        client.send("hint", number=client.scene["move_number"])
        client.expect("hinted")


def move_times(client):
    times = []
    for _ in range(MOVES):
        began = time.perf_counter()
        client.send("play", moves=[first_move(client.scene)], number=0)
        client.expect("advance")
        times.append(time.perf_counter() - began)
        client.do("undo", number=1)
        time.sleep(0.1)  # To stay within the limit on messages.
    return times


def main():
    idle, busy = [], []
    with tempfile.TemporaryDirectory() as folder, Process(Path(folder)) as server:
        player, asker = sit(server, "bisley", seed=3), sit(server, "black-lady", deck="2C")
        for _ in range(ROUNDS):
            idle += move_times(player)
            tables = [sit(server, "black-lady", level="expert") for _ in range(2)]
            for table in tables:
                table.do("mind", seat=0, bot=True)
            stop = threading.Event()
            asking = threading.Thread(target=ask_for_hints, args=(asker, stop))
            asking.start()
            busy += move_times(player)
            stop.set()
            for table in tables:
                table.close()
            asking.join()
            time.sleep(1)  # For the experts' last searches to end.
        player.close()
        asker.close()
    for name, times in (("idle", idle), ("busy", busy)):
        median, worst = statistics.median(times), max(times)
        print(f"{name}: median {median * 1000:.1f} ms, worst {worst * 1000:.1f} ms")
    print(f"ratio of medians: {statistics.median(busy) / statistics.median(idle):.1f}")


if __name__ == "__main__":
    main()
