"""What the game's own server says that characters saw."""

from fogline import pacing
from fogline.auth.scopes import Scope
from fogline.commands.observe import reporting
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.schema.shared import as_hexes
from fogline.schema.world.observing import ObserveInput, ObservePayload


def _summary(input: ObserveInput) -> dict[str, int]:
    return {"looks": len(input.looks), "hexes": sum(len(look.hexes) for look in input.looks)}


@mutation(
    Scope.OBSERVE, "Writes on characters' maps what they have just seen of the truth.", summary=_summary
)
async def observe(info: Info, input: ObserveInput) -> ObservePayload:
    looks = [
        reporting.Look(
            it.character_id, as_hexes(it.hexes), it.state, it.position.hex if it.position else None
        )
        for it in input.looks
    ]
    observed = await info.context.run_command(reporting.observe, looks)
    # The estimated cost counts the looks, and does not see into them.
    pacing.current().charge(sum(len(look.hexes) for look in looks))
    return ObservePayload(observed=observed)
