"""A point in a game tree with explicit chance. Nodes never change, so clones share them."""

from typing import Any

from brelan.kernel.errors import BrelanError, IllegalMove, quote
from brelan.kernel.state import State
from brelan.research.dealer import Pending, Roll, advance
from brelan.research.forms import faces
from brelan.research.setting import Setting, whole_number
from brelan.research.texts import events_text, table_text
from brelan.research.vocabulary import Menu, Moves

_Recall = dict[int | None, tuple[int, str]]  # By seat: how many events are written, and the text.


class Node:
    """While a move is `pending`, `state` is the one before it; at the start there is none."""

    __slots__ = (
        "_menu",
        "_recall",
        "actions",
        "is_over",
        "narrowed",
        "pending",
        "setting",
        "state",
    )

    def __init__(
        self,
        setting: Setting,
        at: State | Pending,
        narrowed: Moves = (),
        actions: int = 0,
        recall: _Recall | None = None,
    ) -> None:
        self.setting, self.narrowed, self.actions = setting, narrowed, actions
        self.pending = at if isinstance(at, Pending) else None
        self.state = at.before if isinstance(at, Pending) else at
        self.is_over = isinstance(at, State) and (at.is_over or actions >= setting.max_actions)
        self._recall: _Recall = dict(recall or {})
        self._menu: Menu | None = None

    @classmethod
    def root(cls, setting: Setting) -> "Node":
        return cls(setting, advance(setting.game, None, None, {}))

    def __deepcopy__(self, memo: object) -> "Node":
        return self

    def __reduce__(self) -> tuple[Any, ...]:
        return Node, (self.setting, self.pending or self.state, self.narrowed, self.actions)

    @property
    def menu(self) -> Menu:
        if self._menu is None:
            self._menu = {}
            if self.state and not (self.pending or self.is_over):
                self._menu = self.setting.vocabulary.menu(self.state.legal_moves(), self.narrowed)
        return self._menu

    def odds(self) -> dict[int, float]:
        """Chance's actions: first the pack's faces, then the numbers of a roll."""
        if self.pending is None:
            raise BrelanError("This is not a chance node.")
        cards, odds = faces(self.setting.game), self.pending.odds()
        if isinstance(self.pending.draw, Roll):
            return {len(cards) + part: chance for part, chance in odds.items()}
        return {cards.index(card): chance for card, chance in odds.items()}

    def child(self, action: int) -> "Node":
        setting = self.setting
        if self.pending:
            after = self.pending.then(self._outcome(self.pending, action))
            return Node(setting, after, (), self.actions, self._recall)
        left = setting.choose(self.menu, action)
        assert self.state is not None
        if len(left) > 1:
            return Node(setting, self.state, left, self.actions + 1, self._recall)
        after = advance(setting.game, self.state, left[0], {})
        return Node(setting, after, (), self.actions + 1, self._recall)

    def _outcome(self, pending: Pending, action: int) -> int:
        cards, draw, number = faces(self.setting.game), pending.draw, whole_number(action)
        if number is not None and number >= 0:
            if isinstance(draw, Roll):
                if 0 <= number - len(cards) < len(draw.parts()):
                    return number - len(cards)
            elif number < len(cards) and cards[number] in draw.pool:
                return cards[number]
        raise IllegalMove(f"Action {quote(action)} is not among this chance node's outcomes.")

    def sample(self, seat: int, seed: int) -> "Node":
        """A node that the seat cannot tell from this one."""
        if self.pending or self.state is None:
            raise BrelanError("A chance node cannot be resampled: settle its chance first.")
        narrowed = self.narrowed if seat == self.state.turn else ()
        recall: _Recall = {seat: self._recall[seat]} if seat in self._recall else {}
        state = self.state.view(seat).sample(seed)
        return Node(self.setting, state, narrowed, self.actions, recall)

    def observation(self, seat: int | None) -> str:
        if self.state is None:
            return "spectator" if seat is None else f"seat @{seat}"
        text = self.setting.describe(self.state, seat, self.narrowed)
        if self.pending and seat == self.state.turn:
            return f"{text}\nchosen: {self.pending.move}"
        return text

    def information(self, seat: int | None) -> str:
        """Every event that the seat has witnessed, an empty line, and what it sees now."""
        done, text = self._recall.get(seat, (0, ""))
        if self.state:
            events = self.state.witnessed(seat)
            if done < len(events):
                text += events_text(self.setting.game, events[done:])
                self._recall[seat] = len(events), text
        return f"{text}\n{self.observation(seat)}"

    def __str__(self) -> str:
        """Everything, secrets included."""
        text = table_text(self.state.table, self.state.turn) if self.state else "start"
        if self.pending:
            text += f"\nchosen: {self.pending.move}" if self.state else ""
            draws = {**self.pending.settled, self.pending.draw.number: self.pending.draw}
            codes = self.setting.game.pack.codes
            for draw in draws.values():
                if isinstance(draw, Roll):
                    text += f"\nroll: {draw.possible[0]} to {draw.possible[-1]}"
                else:
                    text += f"\ncards: {' '.join(filter(None, map(codes.get, draw.order[::-1])))}"
        return text + self.setting.spelling(self.narrowed)
