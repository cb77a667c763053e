"""A typed client for Fogline's API, sync and async. It imports nothing of the server."""

from fogline.client.cache import AsyncChunkCache, ChunkCache
from fogline.client.clients import AsyncClient, Client
from fogline.client.craft import AlterationInput, AnnotationInput, ClaimedSiteInput, NameInput
from fogline.client.errors import FoglineError, NotFound, Refused, RequestFailed, Unavailable
from fogline.client.models import Chunk, ChunkKey, Hex, Tile, TileFilter
from fogline.client.observing import LookInput
from fogline.client.pictures import Box, Drawing, PlanToken
from fogline.client.transport import Push, Retries

__all__ = [
    "AlterationInput",
    "AnnotationInput",
    "AsyncChunkCache",
    "AsyncClient",
    "Box",
    "Chunk",
    "ChunkCache",
    "ChunkKey",
    "ClaimedSiteInput",
    "Client",
    "Drawing",
    "FoglineError",
    "Hex",
    "LookInput",
    "NameInput",
    "NotFound",
    "PlanToken",
    "Push",
    "Refused",
    "RequestFailed",
    "Retries",
    "Tile",
    "TileFilter",
    "Unavailable",
]
