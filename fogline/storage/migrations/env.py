"""Alembic's entry point. `fogline.storage.migrate` hands it an open connection."""

from alembic import context

connection = context.config.attributes["connection"]
context.configure(connection=connection, version_table="fogline_revision", transactional_ddl=True)
context.run_migrations()
