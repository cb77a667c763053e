"""What `forking` does once, so that no command has to."""

import gc
from importlib import import_module

from fogline.resolvers.build import default_schema

for module in (
    "fogline.cli.main",
    "fogline.cli.worker",
    "fogline.worlds.generator",
    "alembic.command",
    "uvicorn",
):
    import_module(module)
default_schema()
gc.freeze()
