"""`brelan serve`: the card room."""

from pathlib import Path
from typing import Annotated

from typer import Option

PORT = 8052


def serve(
    host: Annotated[
        str, Option(help="The address to listen on. 0.0.0.0 lets friends on your network join.")
    ] = "127.0.0.1",
    port: Annotated[int, Option(help="The port to listen on. 0 takes any that is free.")] = PORT,
    data: Annotated[
        Path | None,
        Option(metavar="DIR", help="Where tables are kept. By default, your own data folder."),
    ] = None,
    no_browser: Annotated[bool, Option("--no-browser", help="Do not open a browser.")] = False,
    public_url: Annotated[
        str | None,
        Option(metavar="URL", help="The address that friends use, behind a proxy or a DNS name."),
    ] = None,
) -> None:
    """Open the card room in your browser."""
    # Imported here so that the other commands start quickly.
    import logging
    import threading
    import webbrowser

    from platformdirs import user_data_path

    from brelan.room.server import Server
    from brelan.room.settings import Settings

    folder = data or user_data_path("brelan", appauthor=False)
    server = Server(Settings(data=folder, host=host, port=port, public_url=public_url))
    server.stop_on_signals()
    logging.basicConfig(format="%(asctime)s %(message)s")
    print(f"The card room is open at {server.url}")
    if server.friends_url:
        print(f"Friends can join at {server.friends_url}")
    print(f"Tables are kept in {folder}. Ctrl-C closes the room and loses nothing.", flush=True)
    if not no_browser:
        threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
    server.run()
