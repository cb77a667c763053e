"""What a party saw between setting out and stopping."""

from typing import NamedTuple

from fogline.commands.game import Act
from fogline.commands.observe.looking import sight_at
from fogline.commands.observe.surroundings import Surroundings
from fogline.rules.expeditions import ExpeditionKind, ExpeditionStatus, Plan
from fogline.rules.findings import Findings
from fogline.rules.hexes import Hex, within
from fogline.rules.land import TrueHex
from fogline.rules.records import EXPLORED, KnowledgeState
from fogline.rules.sight import Sight
from fogline.views.maps import KnownMap


class Trek(NamedTuple):
    walked: Plan
    land: dict[Hex, TrueHex]
    sight: Sight
    depths: dict[Hex, KnowledgeState]
    noticed: Findings

    @classmethod
    async def of(cls, act: Act, walked: Plan, status: ExpeditionStatus, entered: int) -> "Trek":
        size, rules = act.world.size, act.rules
        scouted = walked.kind is ExpeditionKind.EMERGENCY_RECON and status is ExpeditionStatus.COMPLETED
        in_view = [
            *walked.path,
            *walked.explored(size, rules),
            *walked.overlooked(size, rules),
            *(size.clip(within(walked.target, rules.leads.recon)) if scouted else ()),
        ]
        standing = (walked.start, *walked.path)[entered]
        around = await Surroundings.of(act, walked.path[:entered], standing, in_view)
        land, sight = around.land, await sight_at(act, act.now, around.land)
        noticed = around.noticed(sight, walked.surveying)
        if scouted:
            noticed = noticed.then(
                Findings(leads=(*rules.leads.noticed(land, [standing], rules.leads.recon),))
            )
        return cls(walked, land, sight, walked.sightings(status, entered, land, size, rules), noticed)

    async def findings_of(self, act: Act, character_id: str) -> Findings:
        """They differ from member to member, since a verification gains by what each map already held."""
        held = set()
        if self.walked.kind is ExpeditionKind.SITE_VERIFICATION:
            patch = await KnownMap(act, character_id).around(self.depths)
            held = {hex for hex in self.depths if patch.tile(hex).record.holds_content}
        seen = {
            hex: self.sight.see(
                self.land[hex],
                depth,
                self.walked.field_quality(hex in held, act.rules) if depth is EXPLORED else 0,
            )
            for hex, depth in self.depths.items()
        }
        return Findings(seen).then(self.noticed)
