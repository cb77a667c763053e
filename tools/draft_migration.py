"""Drafts a migration from the difference between the tables in code and those that the migrations make.

Usage: python tools/draft_migration.py 0002 "Add a thing". Then read it, and set HEAD in storage/migrate.py.
"""

import sys
from pathlib import Path

from alembic.autogenerate import produce_migrations, render_python_code
from alembic.migration import MigrationContext
from sqlalchemy import Enum, create_engine

from fogline.storage.db.columns import HexText, Id, Packed, metadata
from fogline.storage.migrate import run_migrations
from fogline.storage.tables import every_table

MIGRATIONS = Path(__file__).parents[1] / "fogline/storage/migrations"

TEMPLATE = '''"""{title}."""

import sqlalchemy as sa
from alembic import op

revision = "{revision}"
down_revision = {previous!r}

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    {body}
'''


def plain_type(kind, value, context):
    """A migration names no type of Fogline's, so that it still runs when those have changed."""
    plain = {Id: "ID", HexText: "sa.Text()", Packed: "sa.LargeBinary()", Enum: "sa.String(32)"}
    return plain.get(type(value), False) if kind == "type" else False


def main(revision, title):
    every_table()
    with create_engine("sqlite://").begin() as connection:
        run_migrations(connection)
        context = MigrationContext.configure(connection, opts={"version_table": "fogline_revision"})
        steps = produce_migrations(context, metadata).upgrade_ops
        previous = context.get_current_revision()
    code = render_python_code(steps, render_item=plain_type, render_as_batch=previous is not None)
    body = "\n".join(line for line in code.splitlines() if "###" not in line).strip()
    path = MIGRATIONS / "versions" / f"{revision}_{title.lower().replace(' ', '_')}.py"
    path.write_text(TEMPLATE.format(title=title, revision=revision, previous=previous, body=body))
    print(path)


if __name__ == "__main__":
    main(*sys.argv[1:])
