"""Contracts."""

from strawberry import ID, Parent

from fogline.auth.gates import POSTER, SELF
from fogline.auth.scopes import Scope
from fogline.commands.trade import contracts as commands
from fogline.gates import INHERITED, AlsoNeeds, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.rules.trade.trade import Contract, ContractStatus, Terms
from fogline.schema.characters import characters
from fogline.schema.shared import Connection, HexInput, Query, arguments, as_hexes
from fogline.schema.trade import contracts as types
from fogline.storage.db.repository import PageRequest
from fogline.views.charts import charts
from fogline.views.trade import trade

TRADE = Scope.TRADE


@extends(Query, INHERITED, "The open contracts of one town, or of all, newest first.", scope=TRADE)
async def town_board(
    info: Info,
    town: HexInput | None = None,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Contract]:
    return Connection(
        page=await trade.board(
            info.context.read_context, town.hex if town else None, PageRequest.of(first, after, last, before)
        )
    )


@extends(Query, INHERITED, "Any contract, open or closed.", scope=TRADE)
async def contract(info: Info, id: ID) -> Contract | None:
    return await info.context.load.contract.load(id)


@extends(characters.Character, SELF, "Those that they posted or took, newest first.", scope=TRADE)
async def contracts(
    character: Parent[Character],
    info: Info,
    first: int | None = 20,
    after: str | None = None,
    last: int | None = None,
    before: str | None = None,
) -> Connection[Contract] | None:
    return Connection(
        page=await trade.contracts_of(
            info.context.read_context, character.id, PageRequest.of(first, after, last, before)
        )
    )


@extends(types.Contract, INHERITED, "Where it stands.")
def status(contract: Parent[Contract], info: Info) -> ContractStatus:
    return contract.status_at(info.context.read_context.now)


@extends(types.Contract, INHERITED, "Who posted it.")
async def poster(contract: Parent[Contract], info: Info) -> Character | None:
    return await info.context.load.character.load(contract.poster_id)


@extends(types.Contract, INHERITED, "Whether the requester has taken it.")
async def taken(contract: Parent[Contract], info: Info) -> bool:
    return await info.context.load.has_taken.load(contract.id)


@extends(types.Contract, INHERITED, "Whether the requester delivered it. Null if no delivery is on record.")
def delivered(contract: Parent[Contract], info: Info) -> bool | None:
    return contract.winner_id == info.context.requester.character_id if contract.winner_id else None


@extends(
    types.Contract, POSTER, "The chart delivered, while the poster may still see it.", scope=Scope.CHARTS_READ
)
async def chart(contract: Parent[Contract], info: Info) -> charts.KnownChart | None:
    return await info.context.load.chart.load(contract.chart_id) if contract.chart_id else None


@extends(types.Contract, POSTER, "Who has taken it.")
async def takers(
    contract: Parent[Contract], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[Character] | None:
    return Connection(
        page=await trade.takers(info.context.read_context, contract.id, PageRequest.of(first, after))
    )


@extends(
    types.Contract,
    INHERITED,
    "Its charts, for its poster and takers. Empty for others.",
    scope=Scope.CHARTS_READ,
)
async def attachments(
    contract: Parent[Contract], info: Info, first: int | None = 20, after: str | None = None
) -> Connection[charts.KnownChart]:
    page = await charts.attached_to(*info.context.view, contract, PageRequest.of(first, after))
    return Connection(page=await info.context.load.charts_on(page))


@mutation(
    TRADE,
    "Posts a contract on a town's board, and puts its reward in escrow.",
    checks=[AlsoNeeds(scope, "input.attachments") for scope in (Scope.CHARTS_READ, Scope.MAP_READ)],
    points=400,
)
async def post_contract(info: Info, input: types.PostContractInput) -> types.PostContractPayload:
    terms = arguments(input, hexes=tuple(as_hexes(input.hexes)))
    attached = terms.pop("attachments") or ()
    return types.PostContractPayload(
        contract=await info.context.run_command(commands.post_contract, Terms(**terms), attached)
    )


@mutation(TRADE, "Takes a contract, which opens its attachments. Others may take it too.")
async def take_contract(info: Info, input: types.TakeContractInput) -> types.TakeContractPayload:
    return types.TakeContractPayload(
        contract=await info.context.run_command(commands.take_contract, input.contract_id)
    )


@mutation(TRADE, "Gives a contract up, which closes its attachments.")
async def drop_contract(info: Info, input: types.DropContractInput) -> types.DropContractPayload:
    return types.DropContractPayload(
        contract=await info.context.run_command(commands.drop_contract, input.contract_id)
    )


@mutation(
    TRADE,
    "Exchanges a chart that meets a contract for its reward.",
    also=[Scope.CHARTS_READ, Scope.CHARTS_WRITE, Scope.MAP_READ],
    points=700,
)
async def fulfill_contract(info: Info, input: types.FulfillContractInput) -> types.FulfillContractPayload:
    done = await info.context.run_command(commands.fulfill_contract, input.contract_id, input.chart_id)
    return types.FulfillContractPayload(contract=done)


@mutation(TRADE, "Withdraws a contract, and returns its reward.")
async def cancel_contract(info: Info, input: types.CancelContractInput) -> types.CancelContractPayload:
    is_game_master = info.context.requester.is_game_master
    command = commands.cancel_any_contract if is_game_master else commands.cancel_contract
    return types.CancelContractPayload(contract=await info.context.run_command(command, input.contract_id))
