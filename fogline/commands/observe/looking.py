"""The one place where the truth enters a memory."""

from collections.abc import Callable, Iterable, Mapping

from msgspec.structs import replace

from fogline.commands.codex import honour
from fogline.commands.game import Act
from fogline.commands.memories import enter
from fogline.rules.findings import Findings
from fogline.rules.hexes import Hex, hex_in
from fogline.rules.land import TrueHex
from fogline.rules.leads import comes_to_nothing, takes_a_lead
from fogline.rules.merging import Merge, predates
from fogline.rules.records import EXPLORED, Record, remember
from fogline.rules.reports import Report, report
from fogline.rules.sight import Sight, mark_of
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


async def inventor(act: Act, forger_id: str | None) -> Callable[[str], int]:
    """Marks for made-up sites, drawn as real ones are. No site's key can hold a null character."""
    salt = (await truth.load_secrets(act.tx)).salt
    return lambda lie: mark_of(f"{forger_id}\0{lie}", salt)


async def land_near(act: Act, hexes: Iterable[Hex], reach: int) -> dict[Hex, TrueHex]:
    keys = {key for hex in hexes for key in act.world.size.chunks_near(hex, reach)}
    return await truth.load_land(act.tx, [hex_in(key, 0) for key in keys])


async def write_up(act: Act, character_id: str, findings: Findings) -> Report:
    """Puts findings on a character's map, and tells what was new."""
    map, seen = KnownMap(act, character_id), findings.records
    patch = await map.around(findings.hexes)
    before = {hex: ((tile := patch.tile(hex)).state, tile.record) for hex in seen}
    # These two questions take the whole map's summaries, so each is asked only if something here raises it.
    known_sites = {site.mark for _, old in before.values() if (site := old.site_at(EXPLORED))}
    if any((site := new.site_at(EXPLORED)) and site.mark not in known_sites for new in seen.values()):
        known_sites = {mark for summary in (await map.summaries()).values() for mark in summary.site_marks}
    cleared = {hex for hex, new in seen.items() if comes_to_nothing(new)}
    leads = tuple(
        hex
        for hex in findings.leads
        if takes_a_lead((tile := patch.tile(hex)).record, act.rules.scales)
        and not tile.has_lead
        and hex not in cleared
    )
    records, news = {}, dict(seen)
    for hex, new in seen.items():
        if predates(new, old := before[hex][1]):
            records[hex] = Merge(hex, patch.tile(hex).history, act.now, act.rules).of_late_look(old, new)
            if records[hex].imported:
                del news[hex]
        else:
            records[hex] = remember(old, new)
    await enter(act, character_id, patch, Findings(records, leads, findings.senses), cleared)
    if any(_area_of(new) not in (None, _area_of(before[hex][1].in_person)) for hex, new in seen.items()):
        await honour(act, character_id, await act.atlas(), act.now)
    return replace(report(before, news, known_sites, act.rules), leads=leads)


def _area_of(record: Record) -> int | None:
    return record.survey.area_id if record.survey else None
