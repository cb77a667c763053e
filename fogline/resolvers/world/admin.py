"""The game master's view, and commands on characters, events and the clock."""

from strawberry import ID, Parent

from fogline.auth.gates import GAME_MASTER
from fogline.auth.scopes import Scope
from fogline.commands import due
from fogline.commands.charts import belongings
from fogline.commands.world import clock
from fogline.commands.world import events as event_commands
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.resolvers.world.editing import as_edits
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.reports import KnownExpedition
from fogline.rules.hexes import Hex
from fogline.rules.world.events import WorldEvent
from fogline.schema.map import tiles
from fogline.schema.scalars import DateTime
from fogline.schema.shared import Connection, Query, arguments
from fogline.schema.weights import STATEMENT
from fogline.schema.world import admin as types
from fogline.storage.db.repository import PageRequest
from fogline.views.characters.characters import every_character
from fogline.views.expeditions.expeditions import expeditions_without_reports
from fogline.views.map.maps import KnownMap
from fogline.views.world.events import every_event

ADMIN = Scope.ADMIN


@extends(Query, INHERITED, "The game master's view. All but its `feed` needs ADMIN.", scope=Scope.FEED_READ)
def admin(info: Info) -> types.Admin:
    return types.Admin(id=ID(f"admin_{info.context.read_context.world.id}"))


@extends(types.Admin, INHERITED, "The world as it is, every hex EXPLORED.", scope=ADMIN)
def truth(info: Info) -> KnownMap:
    return info.context.map_of(info.context.read_context.world.id)


@extends(
    types.Admin, INHERITED, "Any character, with their map. Null for an id that is no one's.", scope=ADMIN
)
async def character(info: Info, id: ID) -> Character | None:
    return await info.context.load.character.load(id)


@extends(types.Admin, INHERITED, "Every character, oldest first.", scope=ADMIN)
async def characters(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Character]:
    return Connection(
        page=await every_character(info.context.read_context, PageRequest.of(first, after, last, before))
    )


@extends(types.Admin, INHERITED, "Every event, newest first.", scope=ADMIN)
async def events(
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[WorldEvent]:
    return Connection(
        page=await every_event(info.context.read_context, PageRequest.of(first, after, last, before))
    )


@extends(
    types.Admin,
    INHERITED,
    "Those that are due and could not be settled, at most 100. `recallExpedition` ends one.",
    scope=ADMIN,
    cost=STATEMENT,
)
async def stuck_expeditions(info: Info) -> list[KnownExpedition]:
    return await expeditions_without_reports(
        info.context.read_context, await due.stuck_expeditions(info.context.read_context)
    )


@extends(tiles.WorldEvent, GAME_MASTER, "Where it happened.")
def center(event: Parent[WorldEvent]) -> Hex | None:
    return event.center


@extends(tiles.WorldEvent, GAME_MASTER, "How far it reached.")
def radius(event: Parent[WorldEvent]) -> int | None:
    return event.radius


@mutation(ADMIN, "Makes a character, and a token for them.", points=600)
async def create_character(info: Info, input: types.CreateCharacterInput) -> types.CreateCharacterPayload:
    made, token = await info.context.run_command(belongings.create_with_family, **arguments(input))
    return types.CreateCharacterPayload(character=made, token=token)


@mutation(ADMIN, "Ages what everyone remembers of a place.")
async def raise_event(info: Info, input: types.RaiseEventInput) -> types.RaiseEventPayload:
    event = await info.context.run_command(
        event_commands.raise_event,
        **arguments(input, edits=as_edits(input.edits, info.context.game.rules.fields)),
    )
    return types.RaiseEventPayload(event=event)


@mutation(ADMIN, "Moves the clock on. Returns once everything that fell due has been settled.", points=600)
async def advance_clock(info: Info, input: types.AdvanceClockInput) -> types.AdvanceClockPayload:
    now = await info.context.run_command(clock.advance_clock, input.minutes)
    await info.context.follow_up(lambda game: due.catch_up(game, info.context.requester))
    return types.AdvanceClockPayload(now=DateTime(now))
