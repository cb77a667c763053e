"""Images of places, behind the gates of the places themselves."""

from fastapi import APIRouter

from fogline.server.desk import Desk


def image_routes(desk: Desk) -> APIRouter:
    return APIRouter()
