"""One WebSocket, from hello to goodbye."""

import asyncio
import logging
from contextlib import suppress

import msgspec
from starlette.websockets import WebSocket, WebSocketDisconnect

from brelan.kernel.errors import BrelanError
from brelan.room import messages as m
from brelan.room.guard import address_of
from brelan.room.refusals import FAULT, AddressMeters, Refused
from brelan.room.reopening import RulesChanged
from brelan.room.room import Room
from brelan.room.store import Damaged
from brelan.room.table import LiveTable
from brelan.room.visitor import Visitor

log = logging.getLogger(__name__)

_REQUEST: msgspec.json.Decoder[m.Request] = msgspec.json.Decoder(m.Request)
_GOODBYE_SECONDS = 2


async def attend(socket: WebSocket, room: Room, new_tables: AddressMeters) -> None:
    """Listening and speaking are separate tasks, so that neither waits for the other."""
    visitor = Visitor(address_of(socket.scope), room.settings.limits)
    await socket.accept()
    room.connections[visitor.address] += 1
    speaking = asyncio.create_task(_speak(socket, visitor))
    listener = _Listener(socket, visitor, room, new_tables)
    listening = asyncio.create_task(listener.run())
    try:
        await visitor.closing.wait()
        # A request in hand is finished: a move that is being saved must also be made.
        async with listener.busy:
            listening.cancel()
        if listener.table:
            listener.table.leave(visitor)
        await asyncio.wait([speaking], timeout=_GOODBYE_SECONDS)
    finally:
        speaking.cancel()
        room.connections[visitor.address] -= 1
        if not room.connections[visitor.address]:
            del room.connections[visitor.address]


async def _speak(socket: WebSocket, visitor: Visitor) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # Either means that the browser has gone.
        while (text := await visitor.next_message()) is not None:
            await socket.send_text(text)
        await socket.close()
    visitor.closing.set()


class _Listener:
    def __init__(
        self, socket: WebSocket, visitor: Visitor, room: Room, new_tables: AddressMeters
    ) -> None:
        self._socket, self._visitor, self._room = socket, visitor, room
        self._new_tables = new_tables
        self.table: LiveTable | None = None
        self.busy = asyncio.Lock()

    async def run(self) -> None:
        visitor = self._visitor
        try:
            table = await self._greet()
            while True:
                data = await self._receive()
                async with self.busy:
                    await self._answer(table, data)
        except WebSocketDisconnect:
            visitor.close("The connection was closed.", retry=True)
        except TimeoutError:
            visitor.close("The browser did not say hello in time.", retry=True)
        except Refused as refusal:
            kept = isinstance(refusal, Damaged | RulesChanged)
            visitor.close(str(refusal), retry=refusal.status in (429, 503, 507), kept=kept)
        except Exception:
            log.exception("A table could not be opened.")
            visitor.close(FAULT)

    async def _greet(self) -> LiveTable:
        room, visitor, limits = self._room, self._visitor, self._room.settings.limits
        if room.connections.total() > limits.connections:
            raise Refused(f"The room is full: it takes {limits.connections:,} connections.", 503)
        most = limits.connections_by_address
        if visitor.address is not None and room.connections[visitor.address] > most:
            raise Refused(f"One address may hold at most {most} connections.", 429)
        async with asyncio.timeout(limits.hello_seconds):
            hello = m.decode(_REQUEST, await self._receive())
        if not isinstance(hello, m.Hello):
            raise Refused("The first message must be a hello with the browser's token.", 401)
        visitor.player = m.player_of(hello.token)
        async with self.busy:
            self.table = await room.table(self._socket.path_params["table"])
            await self.table.join(visitor)
        return self.table

    async def _receive(self) -> str | bytes:
        message = await self._socket.receive()
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        self._visitor.messages.count("messages")
        return message.get("text") or message.get("bytes") or ""

    async def _answer(self, table: LiveTable, data: str | bytes) -> None:
        about = ""
        try:
            asked = m.decode(_REQUEST, data)
            about = type(asked).__name__.lower()
            if isinstance(asked, m.Again):
                self._new_tables.count(self._visitor.address)
            await table.handle(self._visitor, asked)
        except BrelanError as error:
            self._visitor.send(m.Refusal(str(error), about))
        except Exception:
            log.exception("A request failed at a table of %s.", table.sheet.title)
            self._visitor.send(m.Refusal(FAULT, about))
