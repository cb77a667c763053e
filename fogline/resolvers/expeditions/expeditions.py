"""Expeditions."""

from functools import partial

from strawberry import ID, Parent

from fogline.auth.gates import SELF
from fogline.auth.scopes import Scope
from fogline.commands.expeditions import expeditions as commands
from fogline.gates import INHERITED, AlsoNeeds, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation, refusable
from fogline.rules.characters.characters import Character
from fogline.rules.expeditions.reports import ContentFind, Correction, KnownExpedition, Report, SiteFind
from fogline.rules.hexes import Hex
from fogline.rules.refusals import not_allowed
from fogline.schema.characters import characters
from fogline.schema.expeditions import expeditions as types
from fogline.schema.shared import Connection, Query, as_hexes
from fogline.schema.weights import STATEMENT, usual_length, whole_map
from fogline.storage.db.repository import PageRequest
from fogline.views.costs import SCAN_POINTS
from fogline.views.expeditions import planning
from fogline.views.expeditions.expeditions import known_expedition, known_expeditions
from fogline.views.map.route_searches import Search

READ = Scope.EXPEDITIONS_READ


@extends(
    Query,
    INHERITED,
    "An expedition that the requester went on. Null for any other id.",
    scope=READ,
    cost=STATEMENT,
)
async def expedition(info: Info, id: ID) -> KnownExpedition | None:
    character_id = info.context.requester.character_id
    return await known_expedition(info.context.read_context, character_id, id) if character_id else None


@extends(
    Query,
    INHERITED,
    "What `startExpedition` would plan or refuse. It changes nothing. Also needs MAP_READ.",
    scope=READ,
    also=[AlsoNeeds(Scope.MAP_READ)],
    cost=whole_map(2 * SCAN_POINTS),
)
@refusable
async def preview_expedition(info: Info, input: types.StartExpeditionInput) -> types.PreviewExpeditionPayload:
    info.context.requester.require(Scope.MAP_READ)
    leader = await info.context.load.character.load(info.context.requester.character_id)
    if leader is None:
        raise not_allowed("Only a character can plan an expedition, and this token is not a character's.")
    preview = await planning.preview(
        info.context.map_of(leader.id), info.context.requester, leader, _as_request(input)
    )
    return types.PreviewExpeditionPayload(preview=preview)


@extends(characters.Character, SELF, "Those that they led or joined, newest first.", scope=READ)
async def expeditions(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[KnownExpedition] | None:
    return Connection(
        page=await known_expeditions(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(characters.Character, SELF, "The expedition that they are on, if any.", scope=READ, cost=STATEMENT)
async def underway(character: Parent[Character], info: Info) -> KnownExpedition | None:
    id = character.expedition_id
    return await known_expedition(info.context.read_context, character.id, id) if id else None


@extends(types.Expedition, INHERITED, "Who led it.")
async def leader(known_expedition: Parent[KnownExpedition], info: Info) -> Character | None:
    return await info.context.load.character.load(known_expedition.expedition.leader_id)


@extends(
    types.Expedition, INHERITED, "Who set out, the leader first. Without EXPEDITIONS_READ, only the leader."
)
async def members(known_expedition: Parent[KnownExpedition], info: Info) -> list[Character]:
    went = [known_expedition.expedition.leader_id]
    if info.context.requester.has(READ):
        went = await info.context.load.companions.load(known_expedition.expedition.id)
    return [member for member in await info.context.load.character.load_many(went) if member]


@extends(
    types.ExpeditionReport,
    INHERITED,
    "The leads gained. Those to concealed sites need CONTENT_READ.",
    scope=Scope.MAP_READ,
    cost=usual_length(20),
)
def leads(report: Parent[Report], info: Info) -> list[Hex]:
    return report.leads_at(info.context.requester.depth)


@extends(
    types.ExpeditionReport,
    INHERITED,
    "The sites gained. Concealed ones need CONTENT_READ.",
    scope=Scope.MAP_READ,
)
def sites(report: Parent[Report], info: Info) -> list[SiteFind]:
    return report.sites_at(info.context.requester.depth)


@extends(
    types.ExpeditionReport,
    INHERITED,
    "Changes to what was known. Those in the content layer need CONTENT_READ.",
    scope=Scope.MAP_READ,
)
def changes(report: Parent[Report], info: Info) -> list[Correction]:
    return report.corrections_at(info.context.requester.depth)


@extends(
    types.ExpeditionReport,
    INHERITED,
    "The explored hexes that held resources, creatures or treasure. Empty without CONTENT_READ.",
    scope=Scope.MAP_READ,
    cost=usual_length(100),
)
def contents(report: Parent[Report], info: Info) -> list[ContentFind]:
    return list(report.contents) if info.context.requester.has(Scope.CONTENT_READ) else []


@mutation(
    Scope.EXPEDITIONS_WRITE,
    "Sets out from where the character stands. It settles by itself when due.",
    also=[Scope.MAP_READ],
    points=600,
)
async def start_expedition(info: Info, input: types.StartExpeditionInput) -> types.StartExpeditionPayload:
    context, request = info.context, _as_request(input)

    async def start(search: Search | None) -> KnownExpedition:
        share = bool(input.auto_share)
        return await context.run_command(commands.start_expedition, request, input.with_party, share, search)

    if request.target is None or request.path is not None:
        return types.StartExpeditionPayload(expedition=await start(None))
    known_expedition = await context.prepared(partial(planning.search_for, context.requester, request), start)
    return types.StartExpeditionPayload(expedition=known_expedition)


@mutation(
    Scope.EXPEDITIONS_WRITE,
    "Ends an expedition at once, on the last hex that it reached.",
    shows=READ,
    points=800,
)
async def recall_expedition(info: Info, input: types.RecallExpeditionInput) -> types.RecallExpeditionPayload:
    is_game_master = info.context.requester.is_game_master
    command = commands.recall_any_expedition if is_game_master else commands.recall_expedition
    known_expedition = await info.context.run_command(command, input.expedition_id)
    return types.RecallExpeditionPayload(expedition=known_expedition)


def _as_request(input: types.StartExpeditionInput) -> planning.ExpeditionRequest:
    path = None if input.path is None else as_hexes(input.path)
    return planning.ExpeditionRequest(input.kind, input.target.hex if input.target else None, path)
