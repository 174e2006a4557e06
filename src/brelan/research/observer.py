"""The observer that OpenSpiel asks a game for."""

from typing import Protocol

import numpy as np

from brelan.research.nodes import Node


class _State(Protocol):
    _node: Node


class Observer:
    """With perfect recall there is a string, and no tensor. What a spectator sees is `public`."""

    def __init__(self, size: int, recall: bool, public: bool, private: bool) -> None:
        self._public, self._private = public, private
        self._text = Node.information if recall else Node.observation
        self.tensor = None if recall else np.zeros(size, np.float32)
        self.dict = {} if recall else {"observation": self.tensor}

    def set_from(self, state: _State, player: int) -> None:
        node, tensor = state._node, self.tensor
        if tensor is None:
            return
        if node.state is None:
            tensor[:] = 0
            return
        tensor[:] = node.setting.observe(
            node.state, player if self._private else None, node.narrowed
        )
        if not self._public:
            tensor[tensor == node.setting.observe(node.state, None, ())] = 0

    def string_from(self, state: _State, player: int) -> str:
        text = self._text(state._node, player if self._private else None)
        if self._public:
            return text
        known = set(self._text(state._node, None).splitlines())
        return "\n".join(line for line in text.splitlines() if line not in known)
