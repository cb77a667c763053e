"""What the hero asks about a chart, a guild or a contract: every field of it, and the paths that lead on."""

from functools import cache

from graphql import get_named_type, is_leaf_type, is_required_argument

from tests.promise.questions import FIELDS, owner


@cache
def whole(kind, depth=1):
    """Selects every field that needs no argument, through `depth` further types."""
    if kind.endswith("Connection"):
        page = f"totalCount pageInfo {{ {whole('PageInfo')} }} edges {{ __typename cursor node {{ __typename }} }}"
        return f"__typename {page} nodes {{ {whole(kind.removesuffix('Connection'), depth)} }}"
    selected = ["__typename"]
    for name, field in FIELDS.items():
        if owner(name) == kind and not any(map(is_required_argument, field.args.values())):
            inner, name = get_named_type(field.type), name.split(".")[1]
            if is_leaf_type(inner):
                selected.append(name)
            elif depth and name != "errors":
                selected.append(f"{name} {{ {whole(inner.name, depth - 1)} }}")
    return " ".join(selected)


MAP = """
  knownChunks { version tiles(knownOnly: true) { q r state treasureFlags quality { freshness } warnings { id } } }
  markers { nodes { text } } mergeLog { totalCount }
"""
PERSON = "name coins map { knownChunks { version } } charts { totalCount } guilds { name }"
CHART = f"""
  {whole("Chart")} map {{ {MAP} }} creator {{ {PERSON} }} holder {{ {PERSON} }}
  lineage {{ {whole("LineageStep")} maker {{ {PERSON} }} }} annotations {{ {whole("Annotation")} }}
"""
GUILD = f"""
  {whole("Guild")} members {{ nodes {{ character {{ {PERSON} }} }} }}
  archive {{
    __typename map {{ {MAP} }} entries {{ {whole("ArchiveEntryConnection")} }}
    contributions {{ {whole("ContributionConnection")} }}
  }}
"""
EXPEDITION = f"{whole('Expedition')} report {{ {whole('ExpeditionReport', 2)} }}"
ACTIVITY = "__typename id cursor kind happenedAt subjectId title coins outcome hex { q r } actor { name } member { name }"
IN_VIEW = "tiles { state sitePresence } markers { text }"
LISTS = "sharedCharts { nodes { title } } charts { nodes { title copies { totalCount } } } guilds { name }"


def at_chart(who, id):
    return _look(who, "chart", CHART, id)


def at_guild(who, id):
    return _look(who, "guild", GUILD, id)


def at_contract(who, id):
    return _look(who, "contract", f"{whole('Contract')} poster {{ {PERSON} }}", id)


def at_themselves(who):
    expeditions = f"outings: expeditions(first: 100) {{ nodes {{ {EXPEDITION} }} }}"
    who.ask(
        f"{{ viewer {{ character {{ {whole('Character')} {expeditions} map {{ {whole('MapView', 2)} }} }} }} }}"
    )
    who.ask(f"{{ viewer {{ __typename activity(first: 100) {{ {whole('ActivityConnection')} }} }} }}")
    who.ask(
        f"{{ map {{ __typename viewport(column: 0, row: 0, columns: 99, rows: 99) {{ {whole('Viewport', 0)} {IN_VIEW} }} }} }}"
    )


def around(who):
    about = f"bearings {{ {whole('Bearings', 2)} }} senses {{ {whole('Sensing')} }}"
    who.ask(f"{{ viewer {{ character {{ __typename {about} }} }} }}")


def at_market(who, area_id):
    orders = " ".join(
        f"{order}: market(order: {order}, filter: {{minFreshness: 60}}) {{ edges {{ cursor }} }}"
        for order in ("NEWEST", "FRESHEST")
    )
    here = "here: market(filter: {areaId: $area}) { totalCount }"
    _answered(
        who.send(
            f"query($area: ID) {{ market {{ {whole('ListingConnection')} }} {orders} {here} }}", area=area_id
        )
    )


def _look(who, field, selection, id):
    query = f"""query($id: ID!, $map: ID!) {{
      __typename {field}(id: $id) {{ {selection} }} mapView(id: $map) {{ {MAP} }} viewer {{ character {{ {LISTS} }} }}
    }}"""
    return _answered(who.send(query, id=id, map=f"map_{id}"))[field]


def _answered(answer):
    assert "errors" not in answer, answer["errors"]
    return answer["data"]
