"""`fogline.gates` on an ordinary Strawberry schema. Run it with `python examples/payroll.py`."""

import json
from dataclasses import dataclass
from enum import Enum, auto

import strawberry

from fogline.gates import INHERITED, Gate, GatedSchema, field


class Scope(Enum):
    PAY_READ = auto()


@dataclass
class Requester:
    name: str
    scopes: frozenset[Scope]


SELF_OR_MANAGER = Gate(
    "selfOrManager",
    "Only for the employee and their manager.",
    lambda employee, requester: requester.name in (employee.name, employee.manager),
)


@strawberry.type
class Employee:
    name: str
    manager: str | None
    salary: int | None = field(SELF_OR_MANAGER, "For a year.", scope=Scope.PAY_READ)


STAFF = [
    Employee(name="chief", manager=None, salary=90_000),
    Employee(name="lead", manager="chief", salary=70_000),
    Employee(name="junior", manager="lead", salary=50_000),
]


@strawberry.type
class Query:
    @field(INHERITED, "Everyone who works here.")
    def staff(self) -> list[Employee]:
        return STAFF


schema = GatedSchema(Query, scopes=Scope, max_cost=1000)

if __name__ == "__main__":
    # The lead sees two salaries of the three. Without the scope, they may not even ask.
    for scopes in (frozenset(Scope), frozenset()):
        context = {"requester": Requester("lead", scopes)}
        result = schema.execute_sync("{ staff { name salary } }", context_value=context)
        print(json.dumps(result.data or [error.message for error in result.errors or ()]))
