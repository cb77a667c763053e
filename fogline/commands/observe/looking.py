"""The one place where the truth enters a memory."""

from collections.abc import Mapping

from fogline.commands.codex import honour
from fogline.commands.game import Act
from fogline.commands.memories import rewrite
from fogline.rules.expeditions import Plan
from fogline.rules.hexes import Hex
from fogline.rules.land import TrueHex
from fogline.rules.records import EXPLORED, KnowledgeState, Record, remember
from fogline.rules.reports import Report, report
from fogline.rules.sight import Sight
from fogline.storage.events import last_event_by
from fogline.storage.truth import land as truth
from fogline.views.maps import KnownMap


async def sight_at(act: Act, moment: int, land: Mapping[Hex, TrueHex]) -> Sight:
    area_ids = {each.area_id for each in land.values() if each.area_id is not None}
    return Sight(
        at=moment,
        last_event=await last_event_by(act.tx, moment) if act.last_event else 0,
        areas=await truth.load_areas(act.tx, area_ids) if area_ids else {},
        salt=(await truth.load_secrets(act.tx)).salt,
        rules=act.rules,
    )


async def look(
    act: Act,
    character_id: str,
    sight: Sight,
    land: Mapping[Hex, TrueHex],
    depths: Mapping[Hex, KnowledgeState],
    plan: Plan | None = None,
) -> Report:
    map = KnownMap(act, character_id)
    patch = await map.around(depths)
    before, seen = {}, {}
    for hex, depth in depths.items():
        tile = patch.tile(hex)
        quality = (
            plan.field_quality(tile.record.holds_content, act.rules) if plan and depth is EXPLORED else 0
        )
        before[hex] = tile.state, tile.record
        seen[hex] = sight.see(land[hex], depth, quality)
    # These two questions take the whole map's summaries, so each is asked only if something here raises it.
    known_sites = {site.mark for _, old in before.values() if (site := old.site_at(EXPLORED))}
    if any((site := new.site_at(EXPLORED)) and site.mark not in known_sites for new in seen.values()):
        known_sites = {mark for summary in (await map.summaries()).values() for mark in summary.site_marks}
    await rewrite(act, character_id, patch, {hex: remember(before[hex][1], new) for hex, new in seen.items()})
    if any(_area_of(new) not in (None, _area_of(before[hex][1].in_person)) for hex, new in seen.items()):
        await honour(act, character_id, await act.atlas(), sight.at)
    return report(before, seen, known_sites)


async def glimpse(act: Act, character_id: str, depths: Mapping[Hex, KnowledgeState]) -> None:
    """A look that takes no expedition: a new character's first, or hearsay."""
    land = await truth.load_land(act.tx, depths)
    await look(act, character_id, await sight_at(act, act.now, {}), land, depths)


def _area_of(record: Record) -> int | None:
    return record.survey.area_id if record.survey else None
