"""The game master's pictures of a world."""

from fastapi import APIRouter

from fogline.server.desk import Desk


def preview_routes(desk: Desk) -> APIRouter:
    return APIRouter()
