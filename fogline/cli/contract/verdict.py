"""The changes between two schemas that matter, to everyone or to some operations."""

from typing import Any, NamedTuple

from graphql import (
    GraphQLSchema,
    NoUndefinedVariablesRule,
    NoUnusedFragmentsRule,
    NoUnusedVariablesRule,
    specified_rules,
    validate,
)

from fogline.cli.contract.documents import Definition, Operation
from fogline.cli.contract.usage import Usage
from fogline.schema.compatibility import BREAKING, Change, breaking_changes, default_changes

# No change of schema can break these, and Relay's fragments declare variables in a way of their own.
_IGNORED = (NoUndefinedVariablesRule, NoUnusedFragmentsRule, NoUnusedVariablesRule)
_RULES = [rule for rule in specified_rules if rule not in _IGNORED]
_MOST_NAMED = 3


class Finding(NamedTuple):
    change: Change
    used_by: list[Definition]

    def text(self) -> str:
        if not self.used_by:
            return self.change.message
        more = len(self.used_by) - _MOST_NAMED
        users = ", ".join(map(str, self.used_by[:_MOST_NAMED])) + f" and {more} more" * (more > 0)
        return f"{self.change.message} Used by {users}."

    def data(self) -> dict[str, Any]:
        users = [{"name": it.name, "file": it.file.as_posix(), "line": it.line} for it in self.used_by]
        kind, coordinate, message = self.change[:3]
        return {"kind": kind, "coordinate": coordinate or None, "message": message, "usedBy": users}


class Verdict(NamedTuple):
    breaches: list[Finding]
    warnings: list[Finding]


def judge(old: GraphQLSchema, new: GraphQLSchema, operations: list[Operation]) -> Verdict:
    """Without operations, every change counts."""
    usages = [(each.root, Usage(old, each.document)) for each in operations]

    def that_matter(changes: list[Change]) -> list[Finding]:
        found = (Finding(each, [root for root, usage in usages if usage.meets(each)]) for each in changes)
        return [each for each in found if each.used_by or not operations]

    breaches = that_matter(breaking_changes(old, new))
    explained = {id(root) for each in breaches if each.change.kind == BREAKING for root in each.used_by}
    # The new schema has the last word: an operation may never have fitted the old one.
    refused: dict[Change, list[Definition]] = {}
    for root, document in operations:
        errors = _errors(new, document)
        before = _errors(old, document) if errors else {}
        for message in errors:
            if message in before or id(root) not in explained:
                kind = "invalid operation" if before else BREAKING
                refused.setdefault(Change(kind, "", message), []).append(root)
    return Verdict(
        breaches + [Finding(*each) for each in refused.items()], that_matter(default_changes(old, new))
    )


def _errors(schema: GraphQLSchema, document: Any) -> dict[str, None]:
    return dict.fromkeys(error.message for error in validate(schema, document, _RULES))
