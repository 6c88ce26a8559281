"""The two ways in which a game goes round. Each is a module with the same functions."""

from collections.abc import Mapping
from typing import Protocol

from pigtable.rules import skunk, turns
from pigtable.rules.pieces import Face
from pigtable.rules.state import State
from pigtable.rules.variants import Flow


class Moves(Protocol):
    """The moves whose effect depends on the flow."""

    def roll(self, state: State, values: tuple[Face, ...]) -> State: ...
    def hold(self, state: State) -> State: ...
    def pass_die(self, state: State) -> State: ...
    def sit(self, state: State, name: str) -> State: ...
    def stand(self, state: State, name: str) -> State: ...
    def settle(self, state: State) -> State: ...


FLOWS: Mapping[Flow, Moves] = {Flow.TURNS: turns, Flow.TOGETHER: skunk}
