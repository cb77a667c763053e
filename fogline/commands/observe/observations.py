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
from fogline.rules.hexes import Hex, cell_of, chunk_of, chunks_of, within
from fogline.rules.map.findings import Findings
from fogline.rules.map.records import EXPLORED, KnowledgeState
from fogline.rules.map.sight import Sight
from fogline.rules.world.events import HexHistory
from fogline.rules.world.land import TrueHex
from fogline.views.map.maps import KnownMap


class Sighting(NamedTuple):
    land: TrueHex
    depth: KnowledgeState
    sight: Sight


class Observations(NamedTuple):
    walked: ExpeditionPlan
    sightings: dict[Hex, Sighting]
    noticed: Findings
    found: dict[frozenset[Hex], Findings]  # by the hexes already held, so that most members share one

    @classmethod
    async def of(
        cls, ctx: CommandContext, walked: ExpeditionPlan, timetable: Timetable, status: ExpeditionStatus
    ) -> "Observations":
        """For a party that stops at `act.now`. Whatever it sees from its last hex, it sees as it is then."""
        size, rules, (entered, standing, _) = ctx.world.size, ctx.rules, timetable.stop_at(ctx.now)
        past = await PastLand.since(ctx, timetable.first_change)
        # Only an expedition that was set aside is still unsettled when the land changes after its end.
        last = past.era_at(ctx.now) if timetable.due_at <= ctx.now else None
        eras = [*(past.era_at(timetable.time_after(step)) for step in range(entered)), last]
        scouted = walked.kind is ExpeditionKind.EMERGENCY_RECON and status is ExpeditionStatus.COMPLETED
        scouted_hexes = size.clip(within(standing, max(rules.leads.recon, rules.fieldwork.recon_radius)))
        last_view = await past.chunks(chunks_of(scouted_hexes), last) if scouted else {}
        looks = walked.sightings(status, entered, last_view, size, rules)

        marched: dict[int | None, list[Hex]] = defaultdict(list)
        looked_at: dict[int | None, list[Hex]] = defaultdict(list, {last: [standing]})
        for step, hex in enumerate(walked.path[:entered], 1):
            marched[eras[step]].append(hex)
        for hex, look in looks.items():
            looked_at[eras[look.step]].append(hex)
        views = {
            era: await Surroundings.of(ctx, past, marched[era], looked_at[era], era)
            for era in dict.fromkeys(eras)
        }
        lands = {hex: views[eras[look.step]].land[hex] for hex, look in looks.items()}
        now, chunk_events = await sight_at(ctx, ctx.now, lands), await ctx.chunk_events(chunks_of(looks))
        sights = {era: replace(now, areas=now.areas | past.areas(era)) for era in views}

        sightings = {}
        for hex, (depth, step) in looks.items():
            sight = sights[eras[step]]
            if step < entered:
                sight = _in_passing(sight, timetable, step, chunk_events[chunk_of(hex)].at(cell_of(hex)))
            sightings[hex] = Sighting(lands[hex], depth, sight)
        noticed = views[last].sensed(now, standing)
        for view in views.values():
            noticed = noticed.then(view.noticed(now, walked.surveying))
        if scouted:
            found = rules.leads.noticed(last_view, [standing], rules.leads.recon)
            noticed = noticed.then(Findings(leads=(*found,)))
        return cls(walked, sightings, noticed, {})

    async def findings_of(self, ctx: CommandContext, character_id: str) -> Findings:
        """They differ from member to member, since a verification gains by what each map already held."""
        held: frozenset[Hex] = frozenset()
        if self.walked.kind is ExpeditionKind.SITE_VERIFICATION:
            loaded = await KnownMap(ctx, character_id).around(self.sightings)
            held = frozenset(hex for hex in self.sightings if loaded.tile(hex).record.holds_content)
        if held not in self.found:
            self.found[held] = self._findings(ctx, held)
        return self.found[held]

    def _findings(self, ctx: CommandContext, held: frozenset[Hex]) -> Findings:
        seen = {
            hex: sight.see(
                land, depth, self.walked.field_quality(hex in held, ctx.rules) if depth is EXPLORED else 0
            )
            for hex, (land, depth, sight) in self.sightings.items()
        }
        return Findings(seen).then(self.noticed)


def _in_passing(at_end: Sight, timetable: Timetable, step: int, history: HexHistory) -> Sight:
    """Dates a look that was taken on the way, so that the events on that hex since then age it."""
    moment = timetable.time_after(step)
    since = (it.number - 1 for it in history.after(timetable.last_event) if it.raised_at >= moment)
    return replace(at_end, at=moment, last_event=min(at_end.last_event, next(since, at_end.last_event)))
