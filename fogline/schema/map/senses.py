"""The sensory map."""

from fogline.gates import INHERITED, field, output
from fogline.rules.map import senses
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Hex


@output("Creatures heard or smelled on a neighbouring hex.", of=senses.Trace)
class Trace:
    direction: senses.Direction = field(INHERITED, "Where they are.")
    strength: senses.TraceStrength = field(INHERITED, "Of the plainest of them.")


@output(
    "What was sensed on arriving at a hex. It is a memory, and does not follow the creatures.",
    of=senses.PlacedSensing,
)
class Sensing:
    hex: Hex | None = field(
        INHERITED, "Where the character stood. Null while they are lost, or without MAP_READ."
    )
    sensed_at: DateTime = field(INHERITED, "When they arrived.", at="sensing.at")
    traces: list[Trace] = field(INHERITED, "None where all was quiet.", at="sensing.traces")
