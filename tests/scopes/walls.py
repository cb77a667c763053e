"""What docs/tools/scopes.md says of each scope, written out apart from the code that enforces it."""

from fogline.auth.scopes import PLAYER_SCOPES, in_order

EVERY_SCOPE = [scope.name for scope in in_order(PLAYER_SCOPES)]
READING = ["MAP_READ", "CONTENT_READ", "CHARTS_READ", "EXPEDITIONS_READ", "GUILD_READ", "TRADE", "KEYS"]
WRITING = ["MAP_WRITE", "CHARTS_WRITE", "EXPEDITIONS_WRITE", "GUILD_WRITE", "TRADE", "KEYS"]

_A_CHART = {"CHARTS_READ", "MAP_READ"}
# What a mutation needs beside its own scope, whatever its input.
ALSO_NEEDS = {
    "previewExpedition": {"MAP_READ"},
    "startExpedition": {"MAP_READ"},
    "openSite": {"MAP_READ"},
    "passRumor": {"MAP_READ"},
    "dismissRumor": {"MAP_READ"},
    "takeFix": _A_CHART,
    "createChart": {"MAP_READ"},
    "chartPlace": {"MAP_READ", "CONTENT_READ"},
    "mergeCharts": _A_CHART,
    "reverifyChart": _A_CHART,
    "consumeChart": {"CHARTS_READ"},
    "giveChart": _A_CHART,
    "shareChart": _A_CHART,
    "listChart": _A_CHART | {"CHARTS_WRITE"},
    "fulfillContract": _A_CHART | {"CHARTS_WRITE"},
    "archiveChart": _A_CHART,
    "copyEntry": {"GUILD_READ"},
    "copyFromArchive": {"GUILD_READ", "MAP_READ"},
    **{f"{act}WorkOrder": {"GUILD_READ"} for act in ("claim", "release", "cancel")},
    "postWorkOrder": {"GUILD_READ", "MAP_READ"},
    "inviteToParty": {"EXPEDITIONS_READ"},
    "inviteToGuild": {"GUILD_READ"},
}
# Fields that need MAP_READ beside the scope of their gate.
WHOLE_TILES = {"MapView.verificationQueue", "MapView.goingStale"}
NEED_THE_MAP_TOO = WHOLE_TILES | {"Character.guildPins"}
# And those that need CONTENT_READ.
TELL_OF_CONTENT = {"Tile.entry", "Chart.plan"}


def with_included(scopes):
    return {*scopes, *(["MARKET_READ"] if "TRADE" in scopes else [])}


def all_but(*withheld):
    return [scope for scope in EVERY_SCOPE if scope not in withheld]


def random_scopes(rng):
    """A key can be narrowed wrongly when it lacks one scope, and when it lacks several."""
    others = all_but(rng.choice(READING))
    kept = rng.choice([1, 1, 1, 0.85, 0.7, 0.4])
    scopes = [scope for scope in others if rng.random() < kept] or [rng.choice(others)]
    return [*scopes, "MARKET_READ"] if "TRADE" not in scopes and rng.random() < 0.5 else scopes


def has_all_it_needs(scopes, mutation):
    return ALSO_NEEDS.get(mutation, set()) <= set(scopes)
