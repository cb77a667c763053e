"""What the game's own backend reads and does."""

from fogline.auth.scopes import Scope
from fogline.commands.characters import accounts, admin
from fogline.commands.charts import admin as charts_admin
from fogline.commands.charts import belongings
from fogline.commands.charts.holding import destroy_chart as destroy_own_chart
from fogline.gates import INHERITED, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.characters import Character
from fogline.schema.charts.forgery import as_alterations
from fogline.schema.charts.mutations import as_design
from fogline.schema.charts.names import as_namings
from fogline.schema.shared import Connection, arguments
from fogline.schema.weights import STATEMENT
from fogline.schema.world import backend as types
from fogline.schema.world.admin import Admin
from fogline.storage.db.repository import PageRequest
from fogline.storage.world.feed import FeedEntry, FeedKind
from fogline.views.world import feed as feed_view

ADMIN = Scope.ADMIN


@extends(
    Admin,
    INHERITED,
    "The character whom the game's login calls this. Null if there is none.",
    scope=ADMIN,
    cost=STATEMENT,
)
async def character_by_external_id(info: Info, external_id: str) -> Character | None:
    return await feed_view.character_known_as(info.context.read_context, external_id)


@extends(
    Admin,
    INHERITED,
    "What has happened, oldest first. Keep the last cursor, and read on from it.",
    scope=Scope.FEED_READ,
)
async def feed(
    info: Info, first: int | None = 100, after: str | None = None, kinds: list[FeedKind] | None = None
) -> Connection[FeedEntry]:
    return Connection(
        page=await feed_view.feed(info.context.game.database, kinds, PageRequest.of(first, after))
    )


@mutation(ADMIN, "Sets a character's skills, position, load or purse.")
async def edit_character(info: Info, input: types.EditCharacterInput) -> types.EditCharacterPayload:
    changes = {name: value for name, value in arguments(input).items() if value is not None}
    if input.external_id:
        changes["external_id"] = input.external_id.value
    return types.EditCharacterPayload(
        character=await info.context.run_command(admin.edit_character, **changes)
    )


@mutation(
    ADMIN, "Deletes a character, with their map, keys, coins and the charts that they hold.", points=900
)
async def delete_character(info: Info, input: types.DeleteCharacterInput) -> types.DeleteCharacterPayload:
    await info.context.run_command(accounts.delete_character, input.character_id)
    return types.DeleteCharacterPayload(character_id=input.character_id)


@mutation(ADMIN, "Issues a character a new token, and by default ends all their others.")
async def reissue_token(info: Info, input: types.ReissueTokenInput) -> types.ReissueTokenPayload:
    return types.ReissueTokenPayload(
        token=await info.context.run_command(accounts.reissue_token, **arguments(input))
    )


@mutation(ADMIN, "Ends all of a character's tokens and keys. A login by JWT is the game's own to end.")
async def revoke_tokens(info: Info, input: types.RevokeTokensInput) -> types.RevokeTokensPayload:
    return types.RevokeTokensPayload(
        revoked=await info.context.run_command(accounts.revoke_tokens, input.character_id)
    )


@mutation(ADMIN, "Ends the tokens and keys that a game master's key issued to characters, if it was stolen.")
async def revoke_issued_tokens(
    info: Info, input: types.RevokeIssuedTokensInput
) -> types.RevokeIssuedTokensPayload:
    revoked = await info.context.run_command(accounts.revoke_issued_tokens, input.key_id)
    return types.RevokeIssuedTokensPayload(revoked=revoked)


@mutation(ADMIN, "Gives a character a chart that no one drew.", points=700)
async def issue_chart(info: Info, input: types.IssueChartInput) -> types.IssueChartPayload:
    chart = await info.context.run_for_chart(
        charts_admin.issue_chart,
        input.character_id,
        as_design(input),
        input.confidence,
        input.cartography,
        as_namings(input.names),
        as_alterations(input.alterations, info.context.game.rules.fields),
    )
    return types.IssueChartPayload(chart=chart)


@mutation(ADMIN, "Moves a chart from whoever holds it to a character.")
async def move_chart(info: Info, input: types.MoveChartInput) -> types.MoveChartPayload:
    return types.MoveChartPayload(
        chart=await info.context.run_for_chart(charts_admin.move_chart, **arguments(input))
    )


@mutation(
    ADMIN, "Has one character steal a chart from another. Whether they manage it is the game's to decide."
)
async def steal_chart(info: Info, input: types.StealChartInput) -> types.StealChartPayload:
    return types.StealChartPayload(
        chart=await info.context.run_for_chart(belongings.steal_chart, **arguments(input))
    )


@mutation(Scope.CHARTS_WRITE, "Destroys a chart, which ends its listing and its grants.")
async def destroy_chart(info: Info, input: types.DestroyChartInput) -> types.DestroyChartPayload:
    command = charts_admin.destroy_any_chart if info.context.requester.is_game_master else destroy_own_chart
    await info.context.run_command(command, input.chart_id)
    return types.DestroyChartPayload(chart_id=input.chart_id)
