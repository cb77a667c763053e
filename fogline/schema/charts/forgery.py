"""What a maker may claim of a hex, in place of what they saw."""

from strawberry import Maybe

from fogline.gates import input, input_field
from fogline.rules.charts.forgery import Alteration, ClaimedSite
from fogline.rules.world.tile_fields import TileFields
from fogline.schema.map.tile_fields import TileCustomInput, as_input, values_in, with_own_fields
from fogline.schema.shared import HexInput


@input("To one maker, all that has the same kind and name is one site, whether real or made up.")
class ClaimedSiteInput:
    kind: str = input_field("The game's own word.")
    name: str | None = input_field("Leave it out for an unnamed site, of one hex.", default=None)
    concealed: bool = input_field("Whether it would take exploring to find.", default=False)


@input(
    "A field left out is drawn as seen. An empty list, or null for `site` or `terrainKind`, leaves that out. "
    "`terrain` and `terrainKind` work as in `TileEdit`. Hazard level and confidence follow from "
    "`hazardTags`. The chart ages at the true rate, whatever its `driftTier`. A list holds at most 16."
)
@with_own_fields(as_input)
class AlterationInput:
    hex: HexInput = input_field("One of the chart's.")
    custom: TileCustomInput | None = input_field("The game's own fields.", default=None)
    site: Maybe[ClaimedSiteInput | None] = input_field("The site on it.", default=None)


def as_alterations(inputs: list[AlterationInput], fields: TileFields) -> list[Alteration]:
    return [
        Alteration(
            each.hex.hex,
            values_in(each, fields),
            claims_site=each.site is not None,
            site=ClaimedSite(**vars(each.site.value)) if each.site and each.site.value else None,
        )
        for each in inputs
    ]
