"""Installing a new world in the database, and exporting the current one."""

import asyncio
import dataclasses
from collections.abc import Mapping, Set
from functools import cache
from typing import Any

from msgspec import structs

from fogline.auth.scopes import GAME_MASTER_SCOPES
from fogline.auth.tokens import issue_key
from fogline.commands.game import NoWorld
from fogline.commands.places import files
from fogline.commands.world.declarations import fingerprint
from fogline.rules.hexes import Hex
from fogline.rules.map.markers import Marker
from fogline.rules.ruleset import Rules
from fogline.rules.world.declarations import DeclaredField
from fogline.rules.world.land import TrueHex, as_published
from fogline.rules.world.world import World
from fogline.storage import ids
from fogline.storage.db.database import Database, Sql, Transaction
from fogline.storage.db.notifications import EVERYONE
from fogline.storage.map.maps import markers
from fogline.storage.tables import clear_world, count_contents
from fogline.storage.truth import land as truth
from fogline.storage.truth.heights import load_heights, save_heights
from fogline.storage.truth.overlays import add_overlays, load_overlays
from fogline.storage.world import declarations, world
from fogline.storage.world.feed import FeedKind
from fogline.worlds.declared import declarations_of, held_values, misfit
from fogline.worlds.draft import DraftMarker, WorldDraft, WorldError
from fogline.worlds.report import counted


class WorldExists(WorldError):
    def __init__(self, existing: World, contents: list[str]) -> None:
        self._held = f"The database already holds the world {existing.name} ({existing.size})."
        self._contents = f"That deletes {', '.join(contents)}."
        super().__init__(self.told("Pass --replace", "`fogline world export world.json`", "--update"))

    def told(self, replace: str, export: str, update: str) -> str:
        """The refusal, in the terms of whoever asked."""
        return (
            f"{self._held} {replace} to delete it, with its characters and all that they know.\n"
            f"{self._contents} Save what you have made first, with {export}.\n"
            f"To change some hexes and keep the rest, import with {update}."
        )


async def check_room(sql: Sql, replace: bool) -> None:
    """Raises `WorldExists` if the database already holds a world, unless it is to be replaced."""
    existing = (await world.world_state(sql)).world
    if existing and not replace:
        raise WorldExists(existing, await contents_of_world(sql))


async def contents_of_world(sql: Sql) -> list[str]:
    """All that replacing the world would delete, as in "3 characters". Empty if there is no world."""
    if (held := (await world.world_state(sql)).world) is None:
        return []
    atlas = await world.load_atlas(sql)
    counts = await count_contents(sql) | {
        "landmark": len(atlas.landmarks),
        "published town": len(atlas.towns),
    }
    land = f"{counted(held.size.columns * held.size.rows, 'hex')} and their sites"
    return [land, *(counted(count, thing) for thing, count in counts.items() if count)]


async def install_world(
    database: Database,
    draft: WorldDraft,
    *,
    replace: bool = False,
    key_id: str | None = None,
    rules: Rules | None = None,
) -> World:
    """Stores a draft as the database's world. The feed credits the action to `key_id`."""
    land = await asyncio.to_thread(_as_stored, draft)
    held = await asyncio.to_thread(held_values, draft)
    fields = declarations_of(draft, held, rules)

    async def work(tx: Transaction) -> World:
        await check_room(tx, replace)
        now = (await world.world_state(tx)).clock.now(world.real_ms())
        made = World(
            ids.new_id(ids.Kind.WORLD),
            draft.name,
            draft.size,
            created_at=now,
            atlas_edition=1,
            navigation=draft.navigation,
        )
        await declare(tx, fields, held, rules)
        await clear_world(tx)
        await world.begin_world(tx, made, draft.atlas)
        await truth.save_land(tx, made.id, land, draft.size.chunks())
        await truth.save_areas(tx, draft.areas)
        await add_overlays(tx, draft.overlays)
        await markers.add(tx, *(_marker(each, made) for each in draft.markers))
        if draft.heights:
            await save_heights(tx, made.id, draft.heights)
        seed = None if draft.seed is None else str(draft.seed)
        await truth.save_secrets(tx, made.id, truth.Secrets(ids.source.bytes(32), seed))
        await files.restore(tx, made, draft.places)
        tx.record(FeedKind.WORLD_MADE, now, key_id, {"worldId": made.id, "name": made.name})
        tx.notify(EVERYONE)
        return made

    return await database.write(work, exclusive=True)


async def declare(
    tx: Transaction, fields: Mapping[str, DeclaredField], held: Mapping[str, Set[Any]], rules: Rules | None
) -> None:
    """Stores what the new world's values mean. A stored declaration stays if it reads them rightly."""
    stored = await declarations.stored_fields(tx)
    changed = {
        key: it for key, it in fields.items() if key not in stored or misfit(it, stored[key], held[key])
    }
    await declarations.save_fields(tx, changed)
    is_in_force = rules and fingerprint(rules) == (await world.world_state(tx)).declarations
    if changed.keys() & stored.keys() and not is_in_force:
        await declarations.set_fingerprint(tx, "")  # running workers stop serving, rather than misread
    if rules:
        known = await declarations.stored_terrains(tx)
        await declarations.save_terrains(
            tx, {name: it.terrain for name, it in rules.terrains.items() if name not in known}
        )


def _as_stored(draft: WorldDraft) -> dict[Hex, TrueHex]:
    land = as_published(draft.hexes)
    land.update(
        {hex: structs.replace(land[hex], published_area_id=id) for hex, id in draft.atlas_areas.items()}
    )
    return land


def _marker(draft: DraftMarker, made: World) -> Marker:
    return Marker(
        id=ids.new_id(ids.Kind.MARKER), holder_id=made.id, placed_at=made.created_at, **draft._asdict()
    )


async def copy_world(database: Database) -> WorldDraft:
    """The world as the game master has made it, without its players or its history."""

    # One transaction, so that an edit cannot land between two of the reads.
    async def work(tx: Transaction) -> WorldDraft:
        if (held := (await world.world_state(tx)).world) is None:
            raise WorldError(str(NoWorld()))
        land, seed = await truth.load_land(tx, None), (await truth.load_secrets(tx)).seed
        notes = await markers.all(tx, markers.c.holder_id == held.id)
        return WorldDraft(
            name=held.name,
            size=held.size,
            hexes=land,
            areas=tuple((await truth.load_areas(tx)).values()),
            atlas=await world.load_atlas(tx),
            seed=int(seed) if seed and seed.isdecimal() else None,
            navigation=held.navigation,
            heights=await load_heights(tx),
            overlays=tuple((await load_overlays(tx)).values()),
            markers=tuple(DraftMarker(note.hex, note.kind, note.text) for note in notes),
            places=tuple(await files.dump(tx)),
            fields=await declarations.stored_fields(tx),
        )

    return await asyncio.to_thread(_as_drafted, await database.write(work))


def _as_drafted(stored: WorldDraft) -> WorldDraft:
    """Undoes `_as_stored`."""
    land, bare = stored.hexes, cache(lambda each: structs.replace(each, published_area_id=None))
    return dataclasses.replace(
        stored,
        fields=declarations_of(stored, held_values(stored), None),
        hexes={hex: bare(each) for hex, each in land.items()},
        atlas_areas={
            hex: it.published_area_id for hex, it in land.items() if it.published_area_id != it.area_id
        },
    )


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
