"""Apps that sign players in. All of it needs KEYS."""

from collections.abc import AsyncGenerator, Sequence

from msgspec import convert

from fogline.client import operations
from fogline.client.calls import call, iterate
from fogline.client.models import Model
from fogline.client.session import Session


class App(Model, frozen=True):
    """A registered app. `id` is its OAuth `client_id`."""

    id: str
    name: str
    redirect_uris: list[str]
    has_secret: bool


class RegisterAppPayload(Model, frozen=True):
    """An app, with its `client_secret` if it has just been given one. That is not shown again."""

    app: App
    secret: str | None


class AppKey(Model, frozen=True):
    """What an app was allowed at one sign-in."""

    id: str
    scopes: list[str]
    guild_id: str | None


class ConnectedApp(Model, frozen=True):
    """An app that the player has signed in to. It is official if the game master registered it."""

    app_id: str
    name: str
    is_official: bool
    keys: list[AppKey]


_REGISTRATION = f"app {operations.selection(App)} secret"
_APPS = operations.query("Apps", f"viewer {{ {operations.pages('apps', App)} }}")
_CONNECTED = operations.query(
    "ConnectedApps", f"viewer {{ {operations.pages('connectedApps', ConnectedApp, 'first: 20')} }}"
)


class Apps(Session):
    """The client's methods for apps."""

    @call
    async def register_app(
        self,
        name: str,
        redirect_uris: Sequence[str],
        *,
        with_secret: bool = False,
        idempotency_key: str | None = None,
    ) -> RegisterAppPayload:
        """Registers an app, which can then sign players in and return them to one of `redirect_uris`."""
        input = {"name": name, "redirectUris": redirect_uris, "withSecret": with_secret}
        made = await self.mutate("registerApp", input, _REGISTRATION, idempotency_key=idempotency_key)
        return convert(made, RegisterAppPayload)

    @call
    async def edit_app(
        self,
        app_id: str,
        *,
        name: str | None = None,
        redirect_uris: Sequence[str] | None = None,
        new_secret: bool = False,
        idempotency_key: str | None = None,
    ) -> RegisterAppPayload:
        """Changes what is given. Players stay signed in."""
        input = {"appId": app_id, "name": name, "redirectUris": redirect_uris, "newSecret": new_secret}
        made = await self.mutate("editApp", input, _REGISTRATION, idempotency_key=idempotency_key)
        return convert(made, RegisterAppPayload)

    @call
    async def delete_app(self, app_id: str, *, idempotency_key: str | None = None) -> None:
        """Deletes an app, and ends every player's sign-in to it."""
        await self.mutate("deleteApp", {"appId": app_id}, idempotency_key=idempotency_key)

    @iterate
    def apps(self) -> AsyncGenerator[App, None]:
        """Yields the apps that this token can edit and delete."""
        return self._each(App, _APPS)

    @call
    async def connect_app(
        self,
        request: str,
        *,
        scopes: Sequence[str] | None = None,
        guild_id: str | None = None,
        idempotency_key: str | None = None,
    ) -> str:
        """Consents as the player would, and returns the address, with its code, that they would be sent to.

        `request` is the app's sign-in link, or that link's query string.
        """
        query = request.partition("?")[2] if request.startswith(("http://", "https://")) else request
        input = {"request": query, "scopes": scopes, "guildId": guild_id}
        done = await self.mutate("connectApp", input, "redirectUrl", idempotency_key=idempotency_key)
        return str(done["redirectUrl"])

    @iterate
    def connected_apps(self) -> AsyncGenerator[ConnectedApp, None]:
        """Yields the apps that the player has signed in to."""
        return self._each(ConnectedApp, _CONNECTED)

    @call
    async def disconnect_app(self, app_id: str, *, idempotency_key: str | None = None) -> None:
        """Ends the player's sign-ins to an app, with their tokens and streams."""
        await self.mutate("disconnectApp", {"appId": app_id}, idempotency_key=idempotency_key)
