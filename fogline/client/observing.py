"""For a game that moves its characters itself. It needs OBSERVE."""

from collections.abc import Iterable, Sequence

from fogline.client.calls import call
from fogline.client.models import Hex, KnowledgeState, Model
from fogline.client.session import Session


class LookInput(Model, frozen=True):
    """What one character has just seen, and how closely. With `position`, they now stand there."""

    character_id: str
    hexes: Sequence[Hex]
    state: KnowledgeState  # TRAVERSED, SURVEYED or EXPLORED
    position: Hex | None = None


class Observing(Session):
    """The client's method for reporting what characters see."""

    @call
    async def observe(self, looks: Iterable[LookInput], *, idempotency_key: str | None = None) -> int:
        """Writes the looks on their characters' maps, all or none, and returns how many there were.

        It needs OBSERVE, which ADMIN includes.

            client.observe([LookInput(character_id, [here], "EXPLORED", position=here)])
        """
        done = await self.mutate(
            "observe", {"looks": list(looks)}, "observed", idempotency_key=idempotency_key
        )
        return int(done["observed"])
