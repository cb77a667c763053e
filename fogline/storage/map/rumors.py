"""The rumors that players have told one another."""

from sqlalchemy import BigInteger, Boolean, Table

from fogline.rules.hexes import Hex
from fogline.rules.map.rumors import Rumor
from fogline.rules.world.land import BiomeHint
from fogline.storage.db.columns import HexText, Packed, identity, link, metadata, named, part_of, required
from fogline.storage.db.repository import Repository

rumors = Repository(
    Table(
        "rumors",
        metadata,
        *identity(),
        part_of("hearer_id", "characters"),
        link("teller_id", "characters"),
        required("hex", HexText),
        required("biome_hint", named(BiomeHint)),
        required("told_at", BigInteger),
        required("plain_leads", Packed(tuple[Hex, ...])),
        required("concealed_leads", Packed(tuple[Hex, ...])),
        required("dismissed", Boolean),
    ),
    Rumor,
)
