"""Classes whose instances never change, and that are quick to define."""

from dataclasses import dataclass, field
from typing import TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, eq_default=False, field_specifiers=(field,))
def frozen(cls: type[T]) -> type[T]:
    """A dataclass that only the type checker holds frozen. Generating the other five methods would slow start-up."""
    return dataclass(eq=False, repr=False)(cls)
