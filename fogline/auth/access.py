"""Who may read which map."""

from fogline.auth.tokens import Requester
from fogline.storage.characters import characters
from fogline.storage.database import Sql
from fogline.storage.ids import Kind

_MAP_PREFIX = "map_"


def map_id_of(holder_id: str) -> str:
    return _MAP_PREFIX + holder_id


def holder_of(map_id: str) -> str:
    return map_id.removeprefix(_MAP_PREFIX) if map_id.startswith(_MAP_PREFIX) else ""


async def may_read_map(sql: Sql, requester: Requester, holder_id: str, world_id: str) -> bool:
    """False alike for a map that is forbidden and for one that does not exist."""
    if Kind.CHARACTER.names(holder_id):
        return requester.speaks_for(holder_id) and await characters.get(sql, holder_id) is not None
    return holder_id == world_id and requester.is_game_master


def may_mark_map(requester: Requester, holder_id: str, world_id: str) -> bool:
    """Even the game master does not write in a character's notes."""
    return holder_id == (world_id if requester.is_game_master else requester.character_id)
