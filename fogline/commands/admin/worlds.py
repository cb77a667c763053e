"""Putting a new world in the database."""

from fogline.auth.scopes import GAME_MASTER_SCOPES
from fogline.auth.tokens import issue_key
from fogline.rules.land import as_published
from fogline.rules.world import World
from fogline.storage import ids, world
from fogline.storage.database import Database, Sql, Transaction
from fogline.storage.feed import FeedKind
from fogline.storage.notices import EVERYONE
from fogline.storage.tables import clear_world
from fogline.storage.truth import land as truth
from fogline.storage.truth.heights import save_heights
from fogline.worlds.draft import WorldDraft, WorldError


async def check_room(sql: Sql, replace: bool) -> None:
    existing = (await world.present(sql)).world
    if existing and not replace:
        raise WorldError(
            f"The database already holds the world {existing.name} ({existing.size}). "
            "Pass --replace to delete it, with its characters and all that they know."
        )


async def install_world(database: Database, draft: WorldDraft, *, replace: bool = False) -> World:
    async def work(tx: Transaction) -> World:
        await check_room(tx, replace)
        now = (await world.present(tx)).clock.now(world.real_ms())
        made = World(ids.new_id(ids.Kind.WORLD), draft.name, draft.size, created_at=now, atlas_edition=1)
        await clear_world(tx)
        await world.begin_world(tx, made, draft.atlas)
        await truth.save_land(tx, made.id, as_published(draft.hexes), draft.size.chunks())
        await truth.save_areas(tx, draft.areas)
        if draft.heights:
            await save_heights(tx, made.id, draft.heights)
        seed = None if draft.seed is None else str(draft.seed)
        await truth.save_secrets(tx, made.id, truth.Secrets(ids.source.bytes(32), seed))
        tx.record(FeedKind.WORLD_MADE, now, None, {"worldId": made.id, "name": made.name})
        tx.notify(EVERYONE)
        return made

    return await database.write(work, alone=True)


async def new_admin_token(database: Database) -> str:
    async def work(tx: Transaction) -> str:
        key, token = await issue_key(tx, "Game master", None, GAME_MASTER_SCOPES)
        tx.record(
            FeedKind.GAME_MASTER_ACTED,
            key.created_at,
            key.id,
            {"mutation": "fogline admin-token", "input": {}},
        )
        return token

    return await database.write(work)
