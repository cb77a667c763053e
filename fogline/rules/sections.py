"""The building blocks of the rule set: sections of numbers, each validated when it is loaded."""

from decimal import Decimal
from enum import Enum
from typing import Annotated, Generic, TypeVar

from msgspec import Meta, Struct

T = TypeVar("T")

Minutes = Annotated[int, Meta(ge=1, le=100_000)]
Points = Annotated[int, Meta(ge=0, le=100)]
Hexes = Annotated[int, Meta(ge=0, le=5000)]
Reach = Annotated[int, Meta(ge=0, le=20)]


class Section(Struct, frozen=True, forbid_unknown_fields=True):
    def __post_init__(self) -> None:
        # Factors must be whole hundredths, so that the game's arithmetic can use exact integers.
        for name in self.__struct_fields__:
            value = getattr(self, name)
            least = Decimal(0 if name == "copy_penalty" else "0.01")
            if isinstance(value, Decimal) and not (
                value.is_finite() and least <= value <= 100 and value * 100 % 1 == 0
            ):
                raise ValueError(f"{name} must be from {least} to 100, with at most two decimal places")


class Table(Section, Generic[T], frozen=True):
    """A value for each member of an enum, under the member's name."""

    def __getitem__(self, member: Enum) -> T:
        value: T = getattr(self, member.name.lower())
        return value


class BySkill(Table[T], Generic[T], frozen=True):
    untrained: T
    familiar: T
    practiced: T
    skilled: T
    expert: T
    master: T
