"""Turns a report, which is a dict with the keys of the command's JSON, into a result class."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, TypeVar

from ._types import Cell

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Result = TypeVar("Result", bound="DataclassInstance")


def from_report(result_class: type[Result], report: Mapping[str, Any], **fields: object) -> Result:
    """Takes each field of the class from `fields`, or else from the report."""
    values = {**report, **fields}
    return result_class(*(values[field.name] for field in dataclasses.fields(result_class)))


def cells(pairs: Iterable[Sequence[int]]) -> tuple[Cell, ...]:
    return tuple((row, column) for row, column in pairs)
