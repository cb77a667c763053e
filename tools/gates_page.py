"""Writes docs/tools/gates.md from the gate table: `fogline schema --gates | python tools/gates_page.py`."""

import json
import sys
from itertools import groupby

HEAD = """\
# Gates and scopes

`make schema` writes this page from `fogline schema --gates`. Do not edit it.

A field is null where its rule is not met. If the key lacks a field's scope, the whole operation is refused.
[The fog](../fog.md) explains each rule. A field that is not listed has the rule `reached`, which means that
it has no check of its own, and it needs no scope of its own either.

`Query.mapView` and `Subscription.mapChanged` also need `CHARTS_READ` for a chart's map, and `GUILD_READ`
for an archive's. Some mutations [need further scopes](scopes.md#what-a-mutation-also-needs).

| Type | Fields | Rule | Scope |
|---|---|---|---|
"""


def page(table):
    def row(each):
        kind = each["field"].partition(".")[0]
        return f"`{kind}`{' (input)' * each['input']}", each["rule"], each["scope"] or ""

    listed = sorted((each for each in table if each["scope"] or each["rule"] != "reached"), key=row)
    lines = []
    for (kind, rule, scope), alike in groupby(listed, row):
        fields = ", ".join(f"`{each['field'].partition('.')[2]}`" for each in alike)
        lines.append(f"| {kind} | {fields} | `{rule}` | {scope and f'`{scope}`'} |\n")
    return HEAD + "".join(lines)


if __name__ == "__main__":
    sys.stdout.write(page(json.load(sys.stdin)))
