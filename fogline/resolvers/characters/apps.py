"""Registering apps, and connecting to them."""

from strawberry import Parent

from fogline.auth.scopes import Scope
from fogline.commands.characters import apps as commands
from fogline.commands.characters import sign_ins
from fogline.gates import INHERITED, Weight, extends
from fogline.resolvers.context import Info
from fogline.resolvers.payloads import mutation
from fogline.rules.characters.apps import App
from fogline.schema.characters import apps as types
from fogline.schema.characters.characters import Viewer
from fogline.schema.shared import Connection, arguments
from fogline.storage.characters.keys import Key
from fogline.storage.db.repository import PageRequest
from fogline.views.characters import apps as views


@extends(
    Viewer,
    INHERITED,
    "The apps that its owner has registered. For a named key, those that it or its own keys registered. "
    "For the game master, all.",
    scope=Scope.KEYS,
)
async def apps(info: Info, first: int | None = 20, after: str | None = None) -> Connection[App]:
    return Connection(page=await views.registered_apps(*info.context.view, PageRequest.of(first, after)))


@extends(Viewer, INHERITED, "The apps that hold any of `apiKeys`.", scope=Scope.KEYS)
async def connected_apps(
    info: Info, first: int | None = 20, after: str | None = None
) -> Connection[views.ConnectedApp]:
    return Connection(page=await views.connected_apps(*info.context.view, PageRequest.of(first, after)))


@extends(
    types.ConnectedApp,
    INHERITED,
    "What it was allowed at each sign-in. `revokeApiKey` ends one.",
    scope=Scope.KEYS,
    cost=Weight(points=50, length=sign_ins.MAX_SIGN_INS),
)
async def keys(app: Parent[views.ConnectedApp], info: Info) -> list[Key]:
    return await views.keys_of_app(*info.context.view, app.app_id)


@mutation(Scope.KEYS, "Registers an app, so that it can sign players in.")
async def register_app(info: Info, input: types.RegisterAppInput) -> types.RegisterAppPayload:
    app, secret = await info.context.run_command(commands.register_app, **arguments(input))
    return types.RegisterAppPayload(app=app, secret=secret)


@mutation(Scope.KEYS, "Changes an app's name, addresses or secret.")
async def edit_app(info: Info, input: types.EditAppInput) -> types.EditAppPayload:
    app, secret = await info.context.run_command(commands.edit_app, **arguments(input))
    return types.EditAppPayload(app=app, secret=secret)


@mutation(Scope.KEYS, "Deletes an app, and ends every player's sign-in to it.")
async def delete_app(info: Info, input: types.DeleteAppInput) -> types.DeleteAppPayload:
    await info.context.run_command(commands.delete_app, input.app_id)
    return types.DeleteAppPayload(app_id=input.app_id)


@mutation(
    Scope.KEYS, "Allows an app's request, as the consent page does. It gets no more than this token has."
)
async def connect_app(info: Info, input: types.ConnectAppInput) -> types.ConnectAppPayload:
    app, url = await info.context.run_command(sign_ins.connect_app, **arguments(input))
    return types.ConnectAppPayload(connected_app=app, redirect_url=url)


@mutation(Scope.KEYS, "Ends the sign-ins to an app, with their tokens and streams.")
async def disconnect_app(info: Info, input: types.DisconnectAppInput) -> types.DisconnectAppPayload:
    await info.context.run_command(sign_ins.disconnect_app, input.app_id)
    return types.DisconnectAppPayload(app_id=input.app_id)
