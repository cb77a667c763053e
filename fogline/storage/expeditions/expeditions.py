"""Expeditions as their members know them. The real timetable is part of the truth."""

from sqlalchemy import BigInteger, Boolean, Column, Table, UniqueConstraint, true

from fogline.rules.characters.characters import SkillBand
from fogline.rules.expeditions.expeditions import Expedition, ExpeditionKind, ExpeditionStatus
from fogline.rules.expeditions.reports import Participation, Report
from fogline.rules.hexes import Hex
from fogline.storage.db.columns import HexText, Id, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.repository import Repository

expeditions = Repository(
    Table(
        "expeditions",
        metadata,
        *identity(),
        link("leader_id", "characters"),
        required("kind", named(ExpeditionKind)),
        required("status", named(ExpeditionStatus)),
        required("surveying", named(SkillBand)),
        required("start", HexText),
        required("path", Packed(tuple[Hex, ...])),
        required("started_at", BigInteger),
        required("estimated_end", BigInteger),
        Column("ended_at", BigInteger),
        Column("ended_on", HexText),
        required("auto_share", Boolean),
        required("shares_content", Boolean, server_default=true()),
        Column("chart_id", Id),
    ),
    Expedition,
)

participations = Repository(
    Table(
        "participations",
        metadata,
        *identity(),
        part_of("expedition_id", "expeditions"),
        part_of("character_id", "characters"),
        Column("report", Packed(Report)),
        Column("left_at", BigInteger),
        Column("left_on", HexText),
        UniqueConstraint("expedition_id", "character_id"),
    ),
    Participation,
)
