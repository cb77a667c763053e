"""One command with the database before and after it, and what the laws must remember of earlier ones."""

from collections import defaultdict
from dataclasses import dataclass

from tests.stateful.snapshot import Snapshot


class Past:
    """Kept from what the commands did, and not from the game's own bookkeeping, which it is to check."""

    def __init__(self):
        self.steps = 0
        self.copied_from = {}  # chart: hex: the record that it was copied from, which may since have been destroyed
        self.drawn_honestly = {}  # forged chart: hex: the record of an honest chart drawn at the same moment
        self.first_taken = {}  # contract: when
        self.voters = {}  # chart: (the character whom its names count for, whether they chose it)
        self.named_since = {}  # (character, feature, text): the step from which they have had it without a break
        self.submitted = {}  # entry: {(hex, the date of its field work)}

    def note(self, step, honest):
        it, self.steps = step.after, self.steps + 1
        for chart in step.new("charts"):
            if step.input.get("alterations"):
                self.drawn_honestly[chart.id] = honest
            if chart.origin.name == "COPIED":
                source_id = step.input["guildId"] if step.command == "copyFromArchive" else chart.sources[0]
                self.copied_from[chart.id] = step.before.maps[source_id]
        for taking in step.new("undertakings"):
            self.first_taken.setdefault(taking.contract_id, it.now)
        for entry in step.new("entries"):
            self.submitted[entry.id] = {
                (hex, each.quality.explored_at) for hex, each in it.maps[entry.chart_id].items()
            }
        for chart in it.rows("charts"):
            self.voters[chart.id] = self._voter(step, step.before["charts"].get(chart.id), chart)
        self.named_since = {key: self.named_since.get(key, self.steps) for key in self.names_held(it)}

    def _voter(self, step, old, chart):
        if old and old.holder_id != chart.holder_id and step.did("giveChart"):
            if are_in_touch(step.before, old.holder_id, chart.holder_id):
                return chart.holder_id, False
            counted = self.voters[chart.id]
            return counted if counted[0] in step.after["characters"] else (old.holder_id, False)
        rewritten = old and step.did("editChart") and old.names != chart.names
        if old and not rewritten and (old.holder_id, old.archive_id) == (chart.holder_id, chart.archive_id):
            return self.voters[chart.id]
        return (step.actor_id if chart.archive_id else chart.holder_id), True

    def names_held(self, it):
        """For each (living character, feature, text), whether each writing of it is chosen, and its coining."""
        held = defaultdict(list)
        for chart in it.rows("charts"):
            voter, chosen = self.voters[chart.id]
            for name in chart.names if voter in it["characters"] else ():
                held[voter, name.feature, name.text].append((chosen, name.coined))
        return held


def are_in_touch(it, *ids):
    one, other = (it["characters"][id] for id in ids)
    ours, theirs = ({each.guild_id for each in it.rows("members", character_id=id)} for id in ids)
    together = one.position == other.position and not (one.expedition_id or other.expedition_id)
    return together or ours & theirs or (one.party_id and one.party_id == other.party_id)


@dataclass(frozen=True)
class Step:
    command: str
    actor_id: str | None  # None is the game master
    input: dict
    refused: bool
    before: Snapshot
    after: Snapshot
    past: Past

    def did(self, *commands):
        return self.command in commands and not self.refused

    def new(self, table):
        return [row for id, row in self.after[table].items() if id not in self.before[table]]

    def gone(self, table):
        return [row for id, row in self.before[table].items() if id not in self.after[table]]

    @property
    def back_from_the_field(self):
        """The characters for whom an expedition ended in this step."""
        ended = {each.id for each in self.before.rows("participations") if each.report}
        return {
            it.character_id for it in self.after.rows("participations") if it.report and it.id not in ended
        }
