"""Registered apps, and players' sign-ins to them. Of every secret, only the hash is kept."""

from dataclasses import dataclass, fields

from sqlalchemy import BigInteger, Column, ForeignKey, LargeBinary, Table, Text, bindparam, select

from fogline.rules.characters.apps import App
from fogline.storage.characters.keys import Key, keys
from fogline.storage.db.columns import Id, Packed, identity, metadata, part_of, required
from fogline.storage.db.repository import Repository, Where
from fogline.storage.world.world import WORLD_STATE


@dataclass(frozen=True)
class AppOrigin:
    id: str
    app_id: str
    origin: str


@dataclass(frozen=True, kw_only=True)
class SignIn:
    """One consent. Its key holds what was allowed, so it is limited, listed and revoked as any key is."""

    id: str  # the key's
    app_id: str
    redirect_uri: str
    challenge: str
    code_hash: bytes
    used_real_ms: int  # when it was last given a code or tokens
    # Both are None until the code is exchanged. The family is the part that all its refresh tokens share.
    family_hash: bytes | None = None
    refresh_hash: bytes | None = None


@dataclass(frozen=True)
class AccessToken:
    id: str  # its hash, in hex
    key_id: str
    scopes: str  # the key's, or fewer


apps = Repository(
    Table(
        "apps",
        metadata,
        *identity(),
        required("name", Text),
        Column("owner_id", Id, ForeignKey("characters.id", ondelete="CASCADE"), index=True),
        required("makers", Text),
        required("redirect_uris", Packed(tuple[str, ...])),
        Column("secret_hash", LargeBinary),
    ),
    App,
)

app_origins = Repository(
    Table(
        "app_origins",
        metadata,
        Column("id", Id, primary_key=True),
        part_of("app_id", "apps"),
        required("origin", Id, index=True),
    ),
    AppOrigin,
)

sign_ins = Repository(
    Table(
        "sign_ins",
        metadata,
        Column("id", Id, ForeignKey("keys.id", ondelete="CASCADE"), primary_key=True),
        part_of("app_id", "apps"),
        required("redirect_uri", Text),
        required("challenge", Text),
        required("code_hash", LargeBinary, unique=True),
        required("used_real_ms", BigInteger),
        Column("family_hash", LargeBinary, unique=True),
        Column("refresh_hash", LargeBinary),
    ),
    SignIn,
)

access_tokens = Repository(
    Table("access_tokens", metadata, *identity(), part_of("key_id", "sign_ins"), required("scopes", Text)),
    AccessToken,
)

# For `keys.arrive`: the key, with the token's scopes in place of its own.
BY_ACCESS_TOKEN = (
    WORLD_STATE.add_columns(
        *((access_tokens if it.name == "scopes" else keys).c[it.name] for it in fields(Key))
    )
    .join(access_tokens.table, access_tokens.c.id == bindparam("token_hash"))
    .join(keys.table, keys.c.id == access_tokens.c.key_id)
)


def signed_in_to(*which_apps: Where) -> Where:
    """Selects the keys of these apps' sign-ins. Revoke them before deleting an app: no cascade does."""
    return keys.c.id.in_(select(sign_ins.c.id).join(apps.table).where(*which_apps))
