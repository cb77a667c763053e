"""Apps that sign players in with OAuth 2."""

from strawberry import ID

from fogline.auth.scopes import Scope
from fogline.gates import INHERITED, field, input, input_field, output
from fogline.rules.characters import apps
from fogline.schema.shared import Payload
from fogline.views.characters import apps as views

_ADDRESSES = "Up to 10 exact addresses: https, http on a loopback host, or as in `com.example.app:/back`."


@output("An app, as whoever registered it sees it.", of=apps.App)
class App:
    id: ID = field(INHERITED, "Its OAuth `client_id`.")
    name: str = field(INHERITED, "Shown on the consent page.")
    redirect_uris: list[str] = field(INHERITED, "Where a sign-in may return to. Their origins pass CORS.")
    has_secret: bool = field(
        INHERITED, "Whether it must send a `client_secret`.", at=lambda it: it.secret_hash is not None
    )


@output("An app that a player has allowed to act for them.", of=views.ConnectedApp)
class ConnectedApp:
    app_id: ID = field(INHERITED, "Pass it to `disconnectApp`.")
    name: str = field(INHERITED, "As its author wrote it.")
    is_official: bool = field(INHERITED, "Whether the game master registered it, and not a player.")


@input("A new app.")
class RegisterAppInput:
    name: str = input_field("At most 120 characters.")
    redirect_uris: list[str] = input_field(_ADDRESSES)
    with_secret: bool = input_field("For an app with a server, which can keep a secret.", default=False)


@input("What to change. Players stay signed in.")
class EditAppInput:
    app_id: ID = input_field("One that `Viewer.apps` lists.")
    name: str | None = input_field("At most 120 characters.", default=None)
    redirect_uris: list[str] | None = input_field(_ADDRESSES, default=None)
    new_secret: bool = input_field("Gives it a secret, in place of any that it has.", default=False)


@input("Which app to delete.")
class DeleteAppInput:
    app_id: ID = input_field("One that `Viewer.apps` lists.")


@input("A player's consent.")
class ConnectAppInput:
    request: str = input_field("The query string that the app sent to `/oauth/authorize`.")
    scopes: list[Scope] | None = input_field(
        "Some of those asked for. By default, all of them that this token can give.", default=None
    )
    guild_id: ID | None = input_field("Limits the app to reading this guild's archive.", default=None)


@input("Which app to sign out of.")
class DisconnectAppInput:
    app_id: ID = input_field("One that `Viewer.connectedApps` lists.")


@output("The answer to `registerApp`.")
class RegisterAppPayload(Payload):
    app: apps.App | None = field(INHERITED, "The new app.", default=None)
    secret: str | None = field(
        INHERITED, "Its `client_secret`, if one was asked for. Shown once.", default=None
    )


@output("The answer to `editApp`.")
class EditAppPayload(Payload):
    app: apps.App | None = field(INHERITED, "The app as it now is.", default=None)
    secret: str | None = field(INHERITED, "Its new `client_secret`, if any. Shown once.", default=None)


@output("The answer to `deleteApp`.")
class DeleteAppPayload(Payload):
    app_id: ID | None = field(INHERITED, "The id that it had.", default=None)


@output("The answer to `connectApp`.")
class ConnectAppPayload(Payload):
    connected_app: views.ConnectedApp | None = field(INHERITED, "The app.", default=None)
    redirect_url: str | None = field(INHERITED, "Where to send the player. It holds the code.", default=None)


@output("The answer to `disconnectApp`.")
class DisconnectAppPayload(Payload):
    app_id: ID | None = field(INHERITED, "The app's id.", default=None)
