"""Reading a project's operation files, whose fragments may lie in other files."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from graphql import (
    REMOVE,
    DirectiveNode,
    DocumentNode,
    FieldNode,
    FragmentDefinitionNode,
    FragmentSpreadNode,
    GraphQLError,
    Lexer,
    NameNode,
    OperationDefinitionNode,
    Source,
    TokenKind,
    Visitor,
    parse,
    print_ast,
    visit,
)

from fogline.cli.terminal import CommandError
from fogline.worlds.files import read_text

SUFFIXES = (".graphql", ".gql")


class Definition(NamedTuple):
    node: OperationDefinitionNode | FragmentDefinitionNode
    file: Path
    line: int
    spreads: tuple[str, ...]

    @property
    def name(self) -> str | None:
        return self.node.name.value if self.node.name else None

    def __str__(self) -> str:
        return f"{self.name or 'an unnamed operation'} ({self.file}:{self.line})"


class Operation(NamedTuple):
    """An operation, or a fragment that none spreads, in a document with the fragments that it needs."""

    root: Definition
    document: DocumentNode


def read_operations(paths: Iterable[Path], server_directives: Collection[str]) -> list[Operation]:
    found: dict[tuple[Path, int], Definition] = {}
    for path in paths:
        own = {
            (file.resolve(), index): each
            for file in _files(path)
            for index, each in enumerate(_definitions(file, server_directives))
        }
        if not own:  # or a mistyped folder would pass every check
            raise CommandError(f"{path} holds no operation or fragment in a {' or '.join(SUFFIXES)} file.")
        found |= own
    fragments: defaultdict[str | None, list[Definition]] = defaultdict(list)
    for each in found.values():
        if isinstance(each.node, FragmentDefinitionNode):
            fragments[each.name].append(each)
    operations = [
        _whole(each, fragments) for each in found.values() if isinstance(each.node, OperationDefinitionNode)
    ]
    # A client can send a fragment in an operation that its own code or compiler makes.
    spread = {id(node) for each in operations for node in each.document.definitions}
    return operations + [_whole(each, fragments) for each in found.values() if id(each.node) not in spread]


def _files(path: Path) -> Iterator[Path]:
    def fail(error: OSError) -> None:
        raise CommandError(f"Cannot read {error.filename}: {error.strerror}.")

    if not os.path.isdir(path):  # noqa: PTH112 (`Path.is_dir` raises for some names)
        yield path
        return
    seen = set()
    for folder, folders, names in os.walk(path, onerror=fail, followlinks=True):
        seen.add(Path(folder).resolve())
        folders[:] = sorted(it for it in folders if _is_own(it) and Path(folder, it).resolve() not in seen)
        yield from (Path(folder, it) for it in sorted(names) if _is_own(it) and it.lower().endswith(SUFFIXES))


def _is_own(name: str) -> bool:
    return not name.startswith(".") and name != "node_modules"


def _definitions(file: Path, server_directives: Collection[str]) -> Iterator[Definition]:
    """Passes over type definitions, since a project often keeps the schema beside its operations."""
    source = Source(read_text(file), str(file))
    try:
        nodes = () if Lexer(source).advance().kind is TokenKind.EOF else parse(source).definitions
    except GraphQLError as error:
        where = f", line {error.locations[0].line}," if error.locations else ""
        raise CommandError(f"{file}{where} is not GraphQL. {error.message}") from error
    except RecursionError as error:
        raise CommandError(f"{file} is nested too deeply to read.") from error
    for node in nodes:
        if isinstance(node, OperationDefinitionNode | FragmentDefinitionNode) and node.loc:
            sent = visit(node, reader := _AsSent(server_directives))
            yield Definition(sent, file, node.loc.start_token.line, tuple(reader.spreads))


class _AsSent(Visitor):
    """Drops what Apollo and Relay keep to themselves, and notes the fragments that are spread."""

    def __init__(self, server_directives: Collection[str]) -> None:
        super().__init__()
        self._sent = {*server_directives, "defer", "stream"}
        self.spreads: list[str] = []

    def enter_directive(self, node: DirectiveNode, *_: Any) -> Any:
        return None if node.name.value in self._sent else REMOVE

    def enter_field(self, node: FieldNode, *_: Any) -> FieldNode | None:
        if not any(each.name.value == "client" for each in node.directives or ()):
            return None
        # Not removed, since that could leave a selection empty.
        name = NameNode(value="__typename")
        return replace(node, name=name, alias=None, arguments=(), directives=(), selection_set=None)

    def enter_fragment_spread(self, node: FragmentSpreadNode, *_: Any) -> None:
        self.spreads.append(node.name.value)


def _whole(root: Definition, fragments: dict[str | None, list[Definition]]) -> Operation:
    parts, named = [root], {root.name} if isinstance(root.node, FragmentDefinitionNode) else set()
    for part in parts:
        for name in part.spreads:
            if name not in named:
                named.add(name)
                parts.append(_meant(name, part, fragments.get(name, [])))
    return Operation(root, DocumentNode(definitions=tuple(each.node for each in parts)))


def _meant(name: str, spreader: Definition, candidates: list[Definition]) -> Definition:
    if not candidates:
        raise CommandError(f"{spreader} spreads the fragment {name}, which none of the files defines.")
    first, *others = [each for each in candidates if each.file == spreader.file] or candidates
    for other in others:
        if print_ast(other.node) != print_ast(first.node):
            raise CommandError(f"{spreader} spreads {name}, which could be {first} or {other}. Rename one.")
    return first
