"""What a party saw between setting out and stopping: each hex as it was when the party passed."""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

from fogline.commands.game import CommandContext
from fogline.commands.observe.looking import sight_at
from fogline.commands.observe.past import PastLand
from fogline.commands.observe.surroundings import Surroundings
from fogline.rules.expeditions.expeditions import ExpeditionKind, ExpeditionPlan, ExpeditionStatus
from fogline.rules.expeditions.timetables import Timetable
from fogline.rules.hexes import Hex, cell_of, chunk_of, chunks_of
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import EXPLORED, KnowledgeState
from fogline.rules.map.sight import Sight
from fogline.rules.world.events import HexHistory
from fogline.rules.world.land import TrueHex
from fogline.views.map.maps import KnownMap


class Sighting(NamedTuple):
    """One look at one hex: the true hex at the time, how deep the look went, and when it was taken."""

    land: TrueHex
    depth: KnowledgeState
    sight: Sight


class Observations(NamedTuple):
    """What a party saw on one expedition, worked out from its `Timetable` at the moment that it stops.

    It holds true hexes, so it is never stored or shown. `findings_of` turns it into records for one member.
    """

    walked: ExpeditionPlan  # with the true start and path
    sightings: dict[Hex, Sighting]
    noticed: Findings  # vistas, leads and sensed creatures
    # Keyed by the hexes whose content a member already knows, so that most members share one entry.
    findings_cache: dict[frozenset[Hex], Findings]

    @classmethod
    async def of(
        cls, ctx: CommandContext, walked: ExpeditionPlan, timetable: Timetable, status: ExpeditionStatus
    ) -> "Observations":
        """Builds the observations of a party that stops at `ctx.now`.

        A hex seen on the way is read as it was at that step (see `PastLand` for eras). Anything seen from the
        last hex is read as it is when the party stops.
        """
        size, rules, (entered, standing, _) = ctx.world.size, ctx.rules, timetable.stop_at(ctx.now)
        past = await PastLand.since(ctx, timetable.first_change)
        # An edit to the land first settles all that is due, so the last era is normally the present. The
        # exception is an expedition that failed to settle and was set aside: the land may have changed since
        # it ended.
        last_era = past.era_at(ctx.now) if timetable.due_at <= ctx.now else None
        eras = [*(past.era_at(timetable.time_after(step)) for step in range(entered)), last_era]
        scouted = walked.kind is ExpeditionKind.EMERGENCY_RECON and status is ExpeditionStatus.COMPLETED
        reach = max(rules.leads.recon, rules.fieldwork.recon_radius)
        scouted_land = await past.chunks(size.chunks_near(standing, reach) if scouted else (), last_era)
        looks = walked.sightings(status, entered, scouted_land, size, rules)

        entered_in_era: dict[int | None, list[Hex]] = defaultdict(list)
        seen_in_era: dict[int | None, list[Hex]] = defaultdict(list, {last_era: [standing]})
        for step, hex in enumerate(walked.path[:entered], 1):
            entered_in_era[eras[step]].append(hex)
        for hex, look in looks.items():
            seen_in_era[eras[look.step]].append(hex)
        surroundings = {
            era: await Surroundings.of(ctx, past, entered_in_era[era], seen_in_era[era], era)
            for era in dict.fromkeys(eras)
        }
        lands = {hex: surroundings[eras[look.step]].land[hex] for hex, look in looks.items()}
        final_sight = await sight_at(ctx, ctx.now, lands)
        chunk_events = await ctx.chunk_events(chunks_of(looks))
        sights = {
            era: replace(final_sight, areas=final_sight.areas | past.areas(era)) for era in surroundings
        }

        sightings, wilds = {}, {era: final_sight.wild(it.land) for era, it in surroundings.items()}
        for hex, (depth, step) in looks.items():
            sight = sights[eras[step]]
            if step < entered:
                sight = _backdated(sight, timetable, step, chunk_events[chunk_of(hex)].at(cell_of(hex)))
            land = wilds[eras[step]].at(hex, sight.at) if depth is EXPLORED else lands[hex]
            sightings[hex] = Sighting(land, depth, sight)
        noticed = surroundings[last_era].sensed(final_sight, standing)
        for around in surroundings.values():
            noticed = noticed.then(around.noticed(final_sight, walked.surveying))
        if scouted:
            found = rules.leads.noticed(scouted_land, [standing], rules.leads.recon)
            noticed = noticed.then(Findings(leads=(*found,)))
        return cls(walked, sightings, noticed, {})

    async def findings_of(self, ctx: CommandContext, character_id: str) -> Findings:
        """What to write on one member's map.

        Members can differ, because a site verification gives extra confidence on hexes whose content that
        member's map already holds.
        """
        held: frozenset[Hex] = frozenset()
        if self.walked.kind is ExpeditionKind.SITE_VERIFICATION:
            loaded = await KnownMap(ctx, character_id).around(self.sightings)
            held = frozenset(hex for hex in self.sightings if loaded.tile(hex).record.holds_content)
        if held not in self.findings_cache:
            self.findings_cache[held] = self._findings(ctx, held)
        return self.findings_cache[held]

    def _findings(self, ctx: CommandContext, held: frozenset[Hex]) -> Findings:
        seen = {
            hex: sight.see(
                land, depth, self.walked.field_quality(hex in held, ctx.rules) if depth is EXPLORED else 0
            )
            for hex, (land, depth, sight) in self.sightings.items()
        }
        return Findings(seen).then(self.noticed)


def _backdated(at_end: Sight, timetable: Timetable, step: int, history: HexHistory) -> Sight:
    """Dates a look to the step at which it was taken, so that later events on that hex age the record."""
    moment = timetable.time_after(step)
    since = (it.number - 1 for it in history.after(timetable.last_event) if it.raised_at >= moment)
    return replace(at_end, at=moment, last_event=min(at_end.last_event, next(since, at_end.last_event)))
