"""Players who have coins, stand all over the world, and have somewhere to sweep."""

from functools import cache
from itertools import groupby
from random import Random

from benchmarks.seeding.worlds import SEED, Seeded, draft_of, execute
from fogline.rules.hexes import Hex, Size, chunk_of, distance, within

RADIUS = 3  # of a master's sweep, and the length of the walk to it


class Walks:
    """The same on every build, since the dice are seeded."""

    def __init__(self, world: Seeded) -> None:
        self._dice, self._steps = Random(SEED), _steps(world.recipe.size)
        lying_in = {key: list(it) for key, it in groupby(sorted(self._steps, key=chunk_of), chunk_of)}
        anywhere = list(self._steps)
        self._at = {
            player.id: self._dice.choice(next(filter(None, map(lying_in.get, player.chunks)), anywhere))
            for player in world.players
        }
        rows = [(f"{hex.q},{hex.r}", id) for id, hex in self._at.items()]
        execute(world.url, "UPDATE characters SET coins = 1000000, position = $1 WHERE id = $2", rows)

    def sweep(self, player_id: str) -> dict[str, object]:
        """The input of the player's next `startExpedition`."""
        self._at[player_id] = self._dice.choice(self._steps[self._at[player_id]])
        return {"kind": "AREA_SWEEP", "target": self._at[player_id]._asdict()}

    def swept(self, player_id: str, radius: int = RADIUS) -> list[dict[str, int]]:
        return [hex._asdict() for hex in within(self._at[player_id], radius)]


@cache
def _steps(size: Size) -> dict[Hex, list[Hex]]:
    """For each hex that is well inland, the others that are one walk away."""
    land = {hex for hex, it in draft_of(size).hexes.items() if it.passable}
    inland = {hex for hex in land if land.issuperset(within(hex, RADIUS))}
    steps = {
        hex: [it for it in within(hex, RADIUS) if it in inland and distance(hex, it) == RADIUS]
        for hex in sorted(inland)
    }
    return {hex: onward for hex, onward in steps.items() if onward}
