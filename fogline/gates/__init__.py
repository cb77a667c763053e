"""Field-by-field access control for a Strawberry schema: gates, scopes, cost, and a compiled executor.

A gate decides, for one object and one requester, whether a field is answered or null. A scope is something
that a requester must hold to ask for a field at all. This package knows nothing of the game.

    OWNER = Gate("owner", "Only for its owner.", lambda account, requester: account.owner == requester.name)

    @strawberry.type
    class Account:
        owner: str
        balance: int | None = field(OWNER, "In cents.")

    schema = GatedSchema(Query)
    await schema.execute("{ accounts { balance } }", context_value={"requester": requester})
"""

from fogline.gates.checking import SchemaError
from fogline.gates.declaring import enum, extends, field, input, input_field, open_input, output
from fogline.gates.gate import INHERITED, AlsoNeeds, Gate, Requester, Weight
from fogline.gates.schema import GatedSchema

__all__ = [
    "INHERITED",
    "AlsoNeeds",
    "Gate",
    "GatedSchema",
    "Requester",
    "SchemaError",
    "Weight",
    "enum",
    "extends",
    "field",
    "input",
    "input_field",
    "open_input",
    "output",
]
