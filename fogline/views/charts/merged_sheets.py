"""Charts merged hex by hex. That takes seconds for the widest, so it is done before the transaction."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from fogline import pacing
from fogline.rules.charts.charts import Chart
from fogline.rules.charts.drafting import Leaf
from fogline.rules.hexes import Hex
from fogline.rules.map.merging import Decision, Merge
from fogline.rules.map.records import BLANK
from fogline.storage.map.maps import PackedMemories, load_memories
from fogline.views.charts.charts import leaves
from fogline.views.context import Outdated, Scene

_HEXES_A_STEP = 100


@dataclass(frozen=True)
class Blend:
    leaves: dict[Hex, Leaf] = field(default_factory=dict)
    decisions: list[Decision] = field(default_factory=list)
    papers: dict[str, PackedMemories] = field(default_factory=dict)  # each source as it was read

    @classmethod
    async def of(cls, scene: Scene, sources: Sequence[Chart]) -> "Blend":
        blend = cls()
        for source in sources:
            blend.papers[source.id] = await load_memories(scene.sql, source.id, None)
            for index, (hex, leaf) in enumerate((await leaves(scene, source)).items()):
                if not index % _HEXES_A_STEP:
                    await pacing.step()
                before = blend.leaves[hex].record if hex in blend.leaves else BLANK
                record, decision = Merge(hex, leaf.history, scene.now, scene.rules).of(before, leaf.record)
                blend.leaves[hex] = (leaf if decision.taken else blend.leaves[hex])._replace(record=record)
                blend.decisions.append(decision)
        return blend

    async def check(self, scene: Scene, sources: Sequence[Chart]) -> None:
        if list(self.papers) != [source.id for source in sources]:
            raise Outdated
        for id, paper in self.papers.items():
            if not paper.is_same_as(await load_memories(scene.sql, id, None)):
                raise Outdated
