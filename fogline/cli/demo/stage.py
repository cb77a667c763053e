"""The demo's world and cast, and the ways in which they get about."""

from typing import NamedTuple

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import Requester
from fogline.commands.characters.admin import create_character
from fogline.commands.due import catch_up
from fogline.commands.expeditions.expeditions import start_expedition
from fogline.commands.game import THE_GAME, Game
from fogline.commands.world.clock import advance_clock
from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.expeditions import ExpeditionKind
from fogline.rules.hexes import Hex, Size, distance, neighbours
from fogline.rules.world.land import MovementClass
from fogline.views.expeditions.planning import ExpeditionRequest
from fogline.worlds.draft import WorldDraft

SEED, SIZE = 7, Size(160, 120)
DAY = 24 * 60


class Player(NamedTuple):
    name: str
    about: str
    token: str


class Stage:
    """The demo's world while its history is played.

    `roads` lead from `home` to other towns, shortest first.
    """

    def __init__(self, game: Game, draft: WorldDraft) -> None:
        self.game, self.draft = game, draft
        self.players: list[Player] = []
        middle = Hex.at(SIZE.columns // 2, SIZE.rows // 2)
        on_roads = [
            town.hex
            for town in draft.atlas.towns
            if draft.hexes[town.hex].movement_class is MovementClass.ROAD
        ]
        self.home = min(on_roads, key=lambda hex: distance(hex, middle))
        roads = (self.road(self.home, town.hex) for town in draft.atlas.towns)
        self.roads = sorted(filter(None, roads), key=len)

    def road(self, start: Hex, goal: Hex) -> list[Hex]:
        """The hexes to enter, keeping to roads and trails. Empty where there is no such way."""
        paths: dict[Hex, list[Hex]] = {start: []}
        frontier = [start]
        for here in frontier:
            for there in SIZE.clip(neighbours(here)):
                if (
                    there not in paths
                    and self.draft.hexes[there].movement_class is not MovementClass.WILDERNESS
                ):
                    paths[there] = [*paths[here], there]
                    frontier.append(there)
        return paths.get(goal, [])

    async def enter(self, name: str, about: str, surveying: SkillBand, cartography: SkillBand) -> Requester:
        """Creates a character in the home town."""
        character, token = await self.game.run_command(
            THE_GAME,
            create_character,
            name,
            self.home,
            surveying=surveying,
            cartography=cartography,
            coins=500,
        )
        self.players.append(Player(name, about, token))
        return Requester("", character.id, PLAYER_SCOPES)

    async def go(self, who: Requester, kind: ExpeditionKind, path: list[Hex]) -> None:
        """Starts an expedition, and advances the clock to its estimated end."""
        started = await self.game.run_command(who, start_expedition, ExpeditionRequest(kind, path=path))
        await self.wait((started.expedition.estimated_end - started.expedition.started_at) // 60)

    async def wait(self, minutes: int) -> None:
        await self.game.run_command(THE_GAME, advance_clock, minutes)
        await catch_up(self.game, THE_GAME)

    async def there_and_back(self, who: Requester, road: list[Hex]) -> None:
        await self.go(who, ExpeditionKind.MARCH, [*road, *reversed(road[:-1]), self.home])

    async def range_along(self, who: Requester, road: list[Hex], stride: int) -> None:
        """Sweeps the country on both sides of a road, and surveys it on the way home."""
        for first in range(0, len(road), stride):
            await self.go(who, ExpeditionKind.AREA_SWEEP, road[first : first + stride])
        await self.go(who, ExpeditionKind.ROUTE_SURVEY, [*reversed(road[:-1]), self.home])
