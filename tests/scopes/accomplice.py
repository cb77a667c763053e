"""The tool's author: a character with a full token, who takes whatever the key offers and reads all of it."""

from tests.promise.steps.looks import whole

PAGE = "(first: 100)"
# Enough to tell that there is something new to take or to read.
GLANCE = f"""{{ viewer {{ character {{
  partyInvitations {{ nodes {{ id }} }} guildInvitations {{ nodes {{ id }} }} party {{ id }}
  charts{PAGE} {{ nodes {{ id title }} }} sharedCharts{PAGE} {{ nodes {{ id title }} }}
  guilds {{ id membership {{ rank permissions }} archive {{ entries{PAGE} {{ nodes {{ status chart {{ id title }} }} }} }} }}
}} }} }}"""
MAP = f"""
  knownChunks {{ version leads tiles(knownOnly: true) {{ {whole("Tile")} }} }}
  markers {{ nodes {{ {whole("Marker")} }} }} mergeLog {{ nodes {{ {whole("Merge")} }} }}
  namedFeatures {{ nodes {{ {whole("NamedFeature")} }} }}
""".replace("leads", "leads { q r }", 1)
CHART = f"""query($id: ID!) {{ chart(id: $id) {{
  {whole("Chart")} names {{ {whole("ChartName")} }} annotations {{ hex {{ q r }} }} map {{ {MAP} }}
}} }}"""
GUILD = f"""query($id: ID!) {{ guild(id: $id) {{
  {whole("Guild")} members {{ nodes {{ character {{ name }} }} }} archive {{ {whole("Archive")} map {{ {MAP} }} }}
}} }}"""
THEMSELVES = f"""{{ viewer {{ character {{
  {whole("Character")} party {{ {whole("Party")} }} map {{ {MAP} }}
}} }} }}"""


class Accomplice:
    def __init__(self, telling):
        self.telling, self.who = telling, telling.accomplice
        # What the hero's own token offered to everyone is no secret, and is left alone.
        self._tried = {row["id"] for row in self._offers("listings") + self._offers("contracts")}
        self._read = set()

    def _offers(self, table):
        return self.telling.rows(
            table, **{"seller_id" if table == "listings" else "poster_id": self.telling.hero.id}
        )

    def _new(self, table):
        new = [row["id"] for row in self._offers(table) if row["id"] not in self._tried]
        self._tried.update(new)
        return new

    def take_offers(self):
        for id in self._new("listings"):
            self.who.attempt("buyChart", listingId=id)
        for id in self._new("contracts"):
            self.who.attempt("takeContract", f"contract {{ {whole('Contract')} }}", contractId=id)

    def look(self):
        seen = self.who.ask(GLANCE)["character"]
        parties, guilds = seen["partyInvitations"]["nodes"], seen["guildInvitations"]["nodes"]
        for party in parties:
            self.who.attempt("joinParty", f"party {{ {whole('Party')} }}", partyId=party["id"])
        for guild in guilds:
            self.who.attempt("joinGuild", guildId=guild["id"])
        self._read_what_is_new(self.who.ask(GLANCE)["character"] if parties or guilds else seen)

    def _read_what_is_new(self, seen):
        archives = [guild["archive"] for guild in seen["guilds"] if guild["archive"]]
        entries = [entry["chart"] for archive in archives for entry in archive["entries"]["nodes"]]
        charts = seen["charts"]["nodes"] + seen["sharedCharts"]["nodes"] + entries
        for query, things in ((CHART, charts), (GUILD, seen["guilds"])):
            for thing in things:
                if repr(thing) not in self._read:
                    self._read.add(repr(thing))
                    self.who.ask(query, id=thing["id"])

    def take_stock(self):
        self.look()
        self.who.ask(THEMSELVES)
        for guild in self.who.me("guilds { id }"):
            self.who.ask(GUILD, id=guild["id"])
