"""Settings, from `FOGLINE_*` environment variables."""

import re
from pathlib import Path
from pkgutil import resolve_name
from typing import Annotated, Any, Literal

from jwt import PyJWTError
from pydantic import AfterValidator, BeforeValidator, Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from fogline.auth.login_keys import UnusableKey
from fogline.auth.logins import Logins
from fogline.rules.ruleset import Rules, RulesError, rules_with
from fogline.server.prefixes import read_prefix
from fogline.storage.db.engines import Options
from fogline.worlds.draft import WorldError
from fogline.worlds.files import read_toml

_ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


def _origin(text: str) -> str:
    if text and not re.fullmatch(r"https?://[^\s/?#@]+/?", text):
        raise ValueError("it must be an origin with no path, such as https://example.com")
    return text.rstrip("/")


class SettingsError(Exception):
    """A setting cannot be used. The message names the setting and the cause."""


class Settings(BaseSettings):
    """The server's settings, to pass to `create_app`.

    A field that is not given as an argument is read from the environment variable of the same name, in
    capitals and after `FOGLINE_`. If that is unset or empty, the field has its default.

        settings = Settings(database_url="postgresql://localhost/fogline", rate_limit=0)
        app = create_app(settings)

    An invalid value raises pydantic's `ValidationError`. The rules file, the extensions and the JWT settings
    are checked later, by `create_app`.

    Attributes:
        database_url: `sqlite:///path` or `postgresql://...`.
        database_direct_url: PostgreSQL's own address, if `database_url` is a pooler's.
        database_connections: The size of each worker's pool of PostgreSQL connections.
        database_timeout: Seconds to wait for a database that shows no sign of life.
        database_idle_timeout: Seconds after which an idle PostgreSQL connection is closed.
        clock_speed: Game time per unit of real time. 0 stops the clock.
        rules_file: A TOML file that overrides the game's default rules.
        compiled_executor: Whether to use the compiled executor, which is faster for long lists.
        rate_limit: Points a minute for each key. 0 turns the limit off.
        extensions: Strawberry schema extensions, each as `module:name`, separated by commas or spaces.
        root_path: The sub-path of a proxy in front, such as `/fog`, whether the proxy strips it or not.
        cors_origins: The origins that browsers may call from, separated by commas or spaces.
        public_origin: The origin that OAuth discovery names. By default, each request's own.
        login_url: The game's own sign-in page, to which the consent page can send a player.
        keep_alive_seconds: How long an idle HTTP connection stays open.
        request_timeout_seconds: How long a client may stall while it sends a request or reads an answer.
        jwt_key: The secret or public key that verifies JWT logins. Give this or `jwt_jwks_url`.
        jwt_jwks_url: The address of a key set that verifies JWT logins.
        jwt_issuer: The `iss` that a login must have. Required for JWT logins.
        jwt_audience: The `aud` that a login must have. Required for JWT logins.
        jwt_claim: The claim that holds the character's external id.
        jwt_scope_claim: The claim that lists a login's scopes. Without it, a login has all a player's.
        log_level: The lowest level to log.
        log_format: By default, text on a terminal and JSON elsewhere.
        log_label: Added to each log record as the fact `game`, to tell several applications apart.

    Only `fogline serve` applies `keep_alive_seconds`, `request_timeout_seconds`, `log_level` and
    `log_format`. Under another ASGI server, configure that server instead.
    """

    model_config = SettingsConfigDict(env_prefix="FOGLINE_", env_ignore_empty=True)

    database_url: str = "sqlite:///fogline.db"
    database_direct_url: str | None = None
    database_connections: int = Field(default=Options.connections, ge=2)
    database_timeout: float = Field(default=Options.timeout, gt=0, le=86_400)
    database_idle_timeout: float = Field(default=Options.idle_timeout, gt=0, allow_inf_nan=False)
    clock_speed: float = Field(default=1, ge=0, le=1_000_000, allow_inf_nan=False)
    rules_file: Path | None = None
    compiled_executor: bool = True
    rate_limit: int = Field(default=600_000, ge=0)
    extensions: str = ""
    root_path: Annotated[str, AfterValidator(read_prefix)] = ""
    cors_origins: str = ""
    public_origin: Annotated[str, AfterValidator(_origin)] = ""
    login_url: str | None = Field(default=None, pattern=r"^(https?://[^\s/]+|/)\S*$")
    keep_alive_seconds: int = Field(default=75, ge=1, le=86_400)
    request_timeout_seconds: float = Field(default=20, gt=0, le=86_400)
    jwt_key: SecretStr | None = None
    jwt_jwks_url: str | None = None
    jwt_issuer: str | None = None
    jwt_audience: str | None = None
    jwt_claim: str = "sub"
    jwt_scope_claim: str | None = None
    log_level: Annotated[Literal["debug", "info", "warning", "error"], _ANY_CASE] = "info"
    log_format: Annotated[Literal["json", "text"] | None, _ANY_CASE] = None
    log_label: str | None = None

    def database_options(self) -> Options:
        """How the database's connections are kept."""
        return Options(
            connections=self.database_connections,
            timeout=self.database_timeout,
            idle_timeout=self.database_idle_timeout,
            direct_url=self.database_direct_url,
        )

    def logins(self) -> Logins | None:
        """The verifier of JWT logins, or None if they are not configured."""
        if not (self.jwt_key or self.jwt_jwks_url or self.jwt_issuer or self.jwt_audience):
            return None
        if not (self.jwt_issuer and self.jwt_audience) or bool(self.jwt_key) == bool(self.jwt_jwks_url):
            raise SettingsError(
                "Login by JWT needs FOGLINE_JWT_ISSUER, FOGLINE_JWT_AUDIENCE, "
                "and one of FOGLINE_JWT_KEY and FOGLINE_JWT_JWKS_URL."
            )
        try:
            return Logins(
                issuer=self.jwt_issuer,
                audience=self.jwt_audience,
                claim=self.jwt_claim,
                scope_claim=self.jwt_scope_claim,
                key=self.jwt_key.get_secret_value() if self.jwt_key else None,
                jwks_url=self.jwt_jwks_url,
            )
        except (UnusableKey, ValueError, PyJWTError) as error:
            name = "FOGLINE_JWT_KEY" if self.jwt_key else "FOGLINE_JWT_JWKS_URL"
            raise SettingsError(f"{name} cannot be used: {error}") from error

    def schema_extensions(self) -> list[Any]:
        """The Strawberry extensions that `extensions` names, each as `module:name`."""
        try:
            return [resolve_name(name) for name in self.extensions.replace(",", " ").split()]
        except (ImportError, AttributeError, ValueError) as error:
            raise SettingsError(
                f"FOGLINE_EXTENSIONS cannot be used: {error}. Give each as module:name."
            ) from error

    def rules(self) -> Rules:
        """The rules in force: the defaults, with what `rules_file` overrides."""
        try:
            return rules_with(read_toml(self.rules_file)) if self.rules_file else Rules()
        except RulesError as error:
            raise SettingsError(f"The rules in {self.rules_file} cannot be used: {error}.") from error
        except WorldError as error:
            raise SettingsError(f"FOGLINE_RULES_FILE: {error}") from error


def read_settings() -> Settings:
    """Reads the settings from the environment. Raises `SettingsError`, naming each invalid variable."""
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"FOGLINE_{str(each['loc'][0]).upper()}: {each['msg']}." for each in error.errors())
        raise SettingsError("\n".join(faults)) from error
