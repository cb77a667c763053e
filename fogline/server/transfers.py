"""Whole worlds, in and out, for the game master."""

from fastapi import APIRouter

from fogline.server.desk import Desk


def transfer_routes(desk: Desk) -> APIRouter:
    return APIRouter()
