"""What a maker may claim of a hex, in place of what they saw."""

from typing import Any

from strawberry import Maybe

from fogline.gates import input, input_field
from fogline.rules.charts.forgery import Alteration, ClaimedSite
from fogline.rules.world import land
from fogline.schema.shared import HexInput
from fogline.schema.world.editing import CreaturePresenceInput, ResourceNodeInput


@input("To one maker, all that has the same kind and name is one site, whether real or made up.")
class ClaimedSiteInput:
    kind: str = input_field("The game's own word.")
    name: str | None = input_field("Leave it out for an unnamed site, of one hex.", default=None)
    concealed: bool = input_field("Whether it would take exploring to find.", default=False)


@input(
    "A field left out is drawn as seen. An empty list, or null for `site` or `terrainKind`, leaves that out. "
    "A list holds at most 16."
)
class AlterationInput:
    hex: HexInput = input_field("One of the chart's.")
    terrain: land.TerrainFamily | None = input_field("What it is said to be made of.", default=None)
    terrain_kind: Maybe[str | None] = input_field("A finer word. A new terrain clears it.", default=None)
    movement_class: land.MovementClass | None = input_field("The best way through.", default=None)
    elevation_band: land.ElevationBand | None = input_field("How high it lies.", default=None)
    water_coverage: float | None = input_field("From 0 to 1.", default=None)
    hazard_tags: list[str] | None = input_field("Its hazard level and confidence follow.", default=None)
    visibility_tags: list[str] | None = input_field("The game's own words.", default=None)
    resources: list[ResourceNodeInput] | None = input_field("What can be gathered.", default=None)
    creatures: list[CreaturePresenceInput] | None = input_field("What lives there.", default=None)
    treasure_flags: list[str] | None = input_field("The game's own words.", default=None)
    drift_tier: land.DriftTier | None = input_field("The chart still ages at the true rate.", default=None)
    site: Maybe[ClaimedSiteInput | None] = input_field("The site on it.", default=None)


def as_alterations(inputs: list[AlterationInput]) -> list[Alteration]:
    return [Alteration(each.hex.hex, _claims(each)) for each in inputs]


def _claims(each: AlterationInput) -> dict[str, Any]:
    claims = {name: value for name, value in vars(each).items() if name != "hex" and value is not None}
    if each.resources:
        claims["resources"] = [land.ResourceNode(**vars(node)) for node in each.resources]
    if each.creatures:
        claims["creatures"] = [land.CreaturePresence(**vars(creature)) for creature in each.creatures]
    if each.terrain_kind:
        claims["terrain_kind"] = each.terrain_kind.value
    if each.site:
        claims["site"] = each.site.value and ClaimedSite(**vars(each.site.value))
    return claims
