"""The demo's past, played through the same commands that the API runs."""

from typing import NamedTuple

from fogline.auth.scopes import PLAYER_SCOPES
from fogline.auth.tokens import Requester
from fogline.commands.admin.characters import create_character, tell_rumor
from fogline.commands.admin.clock import advance_clock
from fogline.commands.admin.events import raise_event
from fogline.commands.admin.worlds import install_world, new_admin_token
from fogline.commands.expeditions import start_expedition
from fogline.commands.game import THE_GAME, Game
from fogline.rules.characters import SkillBand
from fogline.rules.expeditions import ExpeditionKind
from fogline.rules.hexes import Hex, Size, distance, neighbours, within
from fogline.rules.land import MovementClass
from fogline.storage.world import present
from fogline.views.planning import Order
from fogline.worlds.draft import Progress, WorldDraft

SEED, SIZE = 7, Size(160, 120)
DAY = 24 * 60


class Player(NamedTuple):
    name: str
    about: str
    token: str


class Stage:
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
        character, token = await self.game.act(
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
        outing = await self.game.act(who, start_expedition, Order(kind, path=path))
        await self.wait((outing.expedition.estimated_end - outing.expedition.started_at) // 60)

    async def wait(self, minutes: int) -> None:
        await self.game.act(THE_GAME, advance_clock, minutes)

    async def range_along(self, who: Requester, road: list[Hex], stride: int) -> None:
        """Sweeps the country on both sides of a road, and surveys it on the way home."""
        for first in range(0, len(road), stride):
            await self.go(who, ExpeditionKind.AREA_SWEEP, road[first : first + stride])
        await self.go(who, ExpeditionKind.ROUTE_SURVEY, [*reversed(road[:-1]), self.home])


async def is_told(game: Game) -> bool:
    return (await present(game.database)).world is not None


async def tell_story(game: Game, tell: Progress) -> list[Player]:
    from fogline.worlds.generator import generate

    draft = generate(SEED, SIZE, tell)
    tell("Saving the world")
    await install_world(game.database, draft, replace=True)
    tell("Sending out the first explorers")
    stage = Stage(game, draft)
    band, kind = SkillBand, ExpeditionKind
    surveyor = await stage.enter("Surveyor", "has mapped the home country", band.MASTER, band.MASTER)
    trader = await stage.enter(
        "Trader", "knows the roads, and little beside them", band.PRACTICED, band.SKILLED
    )
    await stage.enter("Newcomer", "knows one hex", band.UNTRAINED, band.UNTRAINED)

    await stage.range_along(surveyor, stage.roads[2], stride=5)
    await stage.wait(25 * DAY)
    for road in stage.roads[:2]:
        await stage.range_along(surveyor, road, stride=4)
    await stage.go(surveyor, kind.AREA_SWEEP, [])
    await stage.go(surveyor, kind.EMERGENCY_RECON, [])
    for road in stage.roads[:5]:
        await stage.go(trader, kind.MARCH, [*road, *reversed(road[:-1]), stage.home])
    for who in (surveyor, trader):
        await game.act(THE_GAME, tell_rumor, str(who.character_id), SIZE.clip(within(stage.roads[3][-1], 3)))
    await game.act(
        THE_GAME, raise_event, "raid", stage.roads[0][-1], 3, 45, drift_multiplier=2, duration_minutes=5 * DAY
    )
    return [*stage.players, Player("Game master", "sees the truth", await new_admin_token(game.database))]
