"""Turns a report, which is a dict with the keys of the command's JSON, into a result class."""

import dataclasses
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from ._types import Cell

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Result = TypeVar("Result", bound="DataclassInstance")
_Board = TypeVar("_Board")


@dataclasses.dataclass(frozen=True)
class ListOfBoards(Generic[_Board]):
    """A result that can be indexed and iterated like a list of its boards."""

    boards: tuple[_Board, ...]

    def __len__(self) -> int:
        return len(self.boards)

    def __getitem__(self, index: int) -> _Board:
        return self.boards[index]

    def __iter__(self) -> Iterator[_Board]:
        return iter(self.boards)


def from_report(result_class: type[Result], report: Mapping[str, Any], **fields: object) -> Result:
    """Takes each field of the class from `fields`, or else from the report."""
    values = {**report, **fields}
    return result_class(*(values[field.name] for field in dataclasses.fields(result_class)))


def cells(pairs: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)
