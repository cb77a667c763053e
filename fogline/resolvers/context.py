"""What a resolver has to hand during one operation."""

from typing import ParamSpec, TypeVar

import strawberry

from fogline.auth.tokens import Requester
from fogline.commands.game import Command, Game
from fogline.resolvers.loaders import Loaders
from fogline.rules.charts import Chart
from fogline.views.charts import KnownChart
from fogline.views.maps import KnownMap
from fogline.views.scene import Scene
from fogline.views.truth import TrueMap

P = ParamSpec("P")
T = TypeVar("T")


class Context:
    def __init__(self, game: Game, requester: Requester, scene: Scene) -> None:
        self.game, self.requester = game, requester
        self.scene, self.load = scene, Loaders(scene, requester)

    async def act(self, command: Command[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Runs a command as the requester, then forgets all that was read before it."""
        result = await self.game.act(self.requester, command, *args, **kwargs)
        self.scene = await self.game.scene()
        self.load = Loaders(self.scene, self.requester)
        return result

    async def act_for_chart(
        self, command: Command[P, Chart], *args: P.args, **kwargs: P.kwargs
    ) -> KnownChart:
        """For a command that leaves the requester holding a chart which is not for sale."""
        return KnownChart(await self.act(command, *args, **kwargs), True, None)

    @property
    def view(self) -> tuple[Scene, Requester]:
        return self.scene, self.requester

    def map_of(self, holder_id: str) -> KnownMap:
        """For a holder whose map the requester has been found to have the right to read."""
        is_truth = holder_id == self.scene.world.id and self.requester.is_game_master
        return (TrueMap if is_truth else KnownMap)(self.scene, holder_id, self.requester.depth)


Info = strawberry.Info[Context, None]
