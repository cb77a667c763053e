"""Connected apps, players' activity, what a guild's dashboard needs, drawings, plans and tile art."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import msgspec
import sqlalchemy as sa
import zstandard
from alembic import op

revision = "0005"
down_revision = "0004"

ID = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    _connect_apps()
    _keep_activity_and_sales()
    _serve_dashboards()
    for column in "winner_id", "chart_id":
        op.add_column("contracts", sa.Column(column, ID, nullable=True))
    _add_pictures()


def _add_pictures() -> None:
    for column, kind in ("drawings", sa.LargeBinary()), ("plan", sa.LargeBinary()), ("place_id", ID):
        op.add_column("charts", sa.Column(column, kind, nullable=True))
    charts = sa.table("charts", sa.column("drawings", sa.LargeBinary()))
    op.execute(charts.update().values(drawings=b"\x01" + msgspec.msgpack.encode(())))
    op.create_table(
        "tile_art",
        sa.Column("id", ID, nullable=False),
        sa.Column("columns", sa.Integer(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("terrains", sa.LargeBinary(), nullable=False),
        sa.Column("squares", sa.LargeBinary(), nullable=False),
        sa.Column("webp", sa.LargeBinary(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_tile_art")),
    )


def _connect_apps() -> None:
    def part_of(table: str, column: str, whole: str) -> sa.ForeignKeyConstraint:
        name = op.f(f"fk_{table}_{column}")
        return sa.ForeignKeyConstraint([column], [f"{whole}.id"], name=name, ondelete="CASCADE")

    op.create_table(
        "apps",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("owner_id", ID, nullable=True),
        sa.Column("makers", sa.Text(), nullable=False),
        sa.Column("redirect_uris", sa.LargeBinary(), nullable=False),
        sa.Column("secret_hash", sa.LargeBinary(), nullable=True),
        part_of("apps", "owner_id", "characters"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_apps")),
    )
    op.create_table(
        "app_origins",
        sa.Column("id", ID, nullable=False),
        sa.Column("app_id", ID, nullable=False),
        sa.Column("origin", ID, nullable=False),
        part_of("app_origins", "app_id", "apps"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_app_origins")),
    )
    op.create_table(
        "sign_ins",
        sa.Column("id", ID, nullable=False),
        sa.Column("app_id", ID, nullable=False),
        sa.Column("redirect_uri", sa.Text(), nullable=False),
        sa.Column("challenge", sa.Text(), nullable=False),
        sa.Column("code_hash", sa.LargeBinary(), nullable=False),
        sa.Column("used_real_ms", sa.BigInteger(), nullable=False),
        sa.Column("family_hash", sa.LargeBinary(), nullable=True),
        sa.Column("refresh_hash", sa.LargeBinary(), nullable=True),
        part_of("sign_ins", "id", "keys"),
        part_of("sign_ins", "app_id", "apps"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sign_ins")),
        sa.UniqueConstraint("code_hash", name=op.f("uq_sign_ins_code_hash")),
        sa.UniqueConstraint("family_hash", name=op.f("uq_sign_ins_family_hash")),
    )
    op.create_table(
        "access_tokens",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("key_id", ID, nullable=False),
        sa.Column("scopes", sa.Text(), nullable=False),
        part_of("access_tokens", "key_id", "sign_ins"),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_access_tokens")),
    )
    for table, column in (
        ("apps", "owner_id"),
        ("app_origins", "app_id"),
        ("app_origins", "origin"),
        ("sign_ins", "app_id"),
        ("access_tokens", "key_id"),
    ):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])


def _keep_activity_and_sales() -> None:
    """Both start empty. A past sale's cover was not kept, and no one was told of past events."""
    op.create_table(
        "activity",
        sa.Column("owner_id", ID, nullable=False),
        sa.Column("topic", sa.String(32), nullable=False),
        sa.Column("sender_id", ID, nullable=False),
        sa.Column("slot", sa.Integer(), autoincrement=False, nullable=False),
        *(
            sa.Column(name, sa.BigInteger(), nullable=False)
            for name in ("serial", "written_at", "happened_at")
        ),
        sa.Column("kind", sa.String(32), nullable=False),
        *(sa.Column(name, ID) for name in ("subject_id", "actor_id", "member_id", "title_of")),
        sa.Column("coins", sa.BigInteger()),
        sa.Column("hex", sa.Text()),
        sa.Column("outcome", sa.String(32)),
        sa.PrimaryKeyConstraint("owner_id", "topic", "sender_id", "slot", name=op.f("pk_activity")),
    )
    op.create_index(op.f("ix_activity_owner_id_topic_serial"), "activity", ["owner_id", "topic", "serial"])
    op.create_table(
        "activity_counts",
        sa.Column("owner_id", ID, nullable=False),
        sa.Column("topic", sa.String(32), nullable=False),
        sa.Column("sender_id", ID, nullable=False),
        sa.Column("total", sa.BigInteger(), nullable=False),
        sa.PrimaryKeyConstraint("owner_id", "topic", "sender_id", name=op.f("pk_activity_counts")),
    )
    wide = "stamp", "sold_at", "price", "listed_at", "hex_count", "freshness"
    op.create_table(
        "sales",
        *(sa.Column(name, ID, nullable=False) for name in ("id", "listing_id", "chart_id")),
        sa.Column("seller_id", ID),
        *(sa.Column(name, sa.BigInteger(), nullable=False) for name in wide),
        *(sa.Column(name, sa.Text(), nullable=False) for name in ("title", "folded_title")),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("confidence", "precision")),
        sa.ForeignKeyConstraint(
            ["chart_id"], ["charts.id"], name=op.f("fk_sales_chart_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["seller_id"], ["characters.id"], name=op.f("fk_sales_seller_id"), ondelete="SET NULL"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_sales")),
    )
    orders = ([*by, "stamp", "id"] for by in ([], ["price"], ["freshness"], ["hex_count"]))
    for columns in (["chart_id"], ["seller_id"], *orders):
        op.create_index(op.f(f"ix_sales_{'_'.join(columns)}"), "sales", columns)


def _serve_dashboards() -> None:
    op.add_column("markers", sa.Column("author_id", ID, nullable=True))
    op.add_column("markers", sa.Column("editor_id", ID, nullable=True))
    op.add_column("markers", sa.Column("edited_at", sa.BigInteger(), nullable=True))
    op.execute("UPDATE markers SET author_id = holder_id WHERE holder_id IN (SELECT id FROM characters)")
    _keep_work_orders()
    _keep_growth()


def _keep_work_orders() -> None:
    links = {
        "guild_id": ("guilds.id", "CASCADE"),
        "poster_id": ("characters.id", "SET NULL"),
        "claimant_id": ("characters.id", "SET NULL"),
        "entry_id": ("archive_entries.id", "SET NULL"),
    }
    op.create_table(
        "work_orders",
        sa.Column("id", ID, nullable=False),
        sa.Column("stamp", sa.BigInteger(), nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("kind", sa.String(32), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("detail", sa.String(32), nullable=False),
        sa.Column("hexes", sa.LargeBinary(), nullable=False),
        sa.Column("done_by", sa.LargeBinary(), nullable=False),
        *(sa.Column(name, sa.Integer(), nullable=False) for name in ("min_q", "max_q", "min_r", "max_r")),
        sa.Column("poster_id", ID, nullable=True),
        sa.Column("posted_at", sa.BigInteger(), nullable=False),
        sa.Column("claimant_id", ID, nullable=True),
        sa.Column("closed_at", sa.BigInteger(), nullable=True),
        sa.Column("entry_id", ID, nullable=True),
        *(
            sa.ForeignKeyConstraint([name], [target], name=op.f(f"fk_work_orders_{name}"), ondelete=action)
            for name, (target, action) in links.items()
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_work_orders")),
    )
    for columns in (*([name] for name in links), ["guild_id", "closed_at"]):
        op.create_index(op.f(f"ix_work_orders_{'_'.join(columns)}"), "work_orders", columns)


def _keep_growth() -> None:
    """Dates each hex that an archive holds by the first merge that offered it."""
    growth = op.create_table(
        "archive_growth",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), nullable=False),
        sa.Column("guild_id", ID, nullable=False),
        sa.Column("area", sa.Integer(), nullable=False),
        sa.Column("changed_at", sa.BigInteger(), nullable=False),
        sa.Column("change", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["guild_id"], ["guilds.id"], name=op.f("fk_archive_growth_guild_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_archive_growth")),
    )
    op.create_index(op.f("ix_archive_growth_guild_id"), "archive_growth", ["guild_id"])
    connection = op.get_bind()
    merges = sa.text("SELECT merged_at, decisions FROM merge_log WHERE holder_id = :id")
    chunks = sa.text("SELECT chunk, memory FROM map_chunks WHERE holder_id = :id")
    for id, founded_at in connection.execute(sa.text("SELECT id, founded_at FROM guilds")).all():
        held_from: dict[tuple[int, int], int] = {}
        for merged_at, decisions in connection.execute(merges, {"id": id}):
            for (q, r), *_ in _unpacked(decisions):
                (x, column), (y, row) = divmod(q, 20), divmod(r + q // 2, 20)
                place = x * 1000 + y, row * 20 + column
                held_from[place] = min(merged_at, held_from.get(place, merged_at))
        gains = Counter(
            (held_from.get((chunk, cell), founded_at), area)
            for chunk, memory in connection.execute(chunks, {"id": id})
            for cell, area in _known_areas(memory)
        )
        rows = [
            {"guild_id": id, "changed_at": at, "area": area, "change": count}
            for (at, area), count in gains.items()
        ]
        if rows:
            connection.execute(growth.insert(), rows)


def _unpacked(packed: bytes) -> Any:
    return msgspec.msgpack.decode(packed[1:] if packed[0] % 2 else zstandard.decompress(packed[1:]))


def _known_areas(packed: bytes) -> Iterator[tuple[int, int]]:
    """Each known cell of a chunk with its area, or -1. An archive has a survey of every hex that it knows."""
    survey_at, area_at, body = 5, 4, _unpacked(packed)[0]
    if packed[0] < 3:  # a record for each cell
        surveys = [record[survey_at] if record and len(record) > survey_at else None for record in body]
    else:  # by column
        palette, indexes = body[survey_at]
        surveys = [palette[index] for index in indexes or bytes(400)]
    for cell, survey in enumerate(surveys):
        if survey:
            yield cell, -1 if survey[area_at] is None else survey[area_at]
