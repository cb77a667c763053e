"""Fogline: a GraphQL server for hex worlds, with fog of war enforced field by field.

from fogline import Settings, create_app

host.mount("/fog", create_app(Settings(database_url="sqlite:///campaign.db")))
"""

from importlib import import_module
from typing import TYPE_CHECKING

__all__ = ["Settings", "SettingsError", "create_app"]

if TYPE_CHECKING:
    from fogline.server.app import create_app
    from fogline.server.settings import Settings, SettingsError
else:

    def __getattr__(name: str) -> object:
        # Imported on first use, so that the client, the gates and the command do not load the server.
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = "app" if name == "create_app" else "settings"
        return getattr(import_module(f"fogline.server.{module}"), name)
