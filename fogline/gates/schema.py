"""Building a schema whose gates, scopes and cost limit are always enforced."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from enum import Enum
from operator import attrgetter
from types import ModuleType
from typing import Any

import strawberry
from graphql import DirectiveLocation, GraphQLDirective, GraphQLEnumType, GraphQLError, GraphQLSchema
from strawberry.extensions import FieldExtension
from strawberry.schema_directive import Location

from fogline.gates import strawberry_internals as internals
from fogline.gates.checking import SchemaError
from fogline.gates.cost import estimate
from fogline.gates.declaring import POLICY, EnumDescription, NeedsGatedSchema, added_fields
from fogline.gates.enforcing import SchemaFacts, enforce, object_fields, policy_of, schema_facts
from fogline.gates.executor.compiled import CompiledExecutor
from fogline.gates.further_scopes import found_by_trying
from fogline.gates.gate import INHERITED, AlsoNeeds, Policy
from fogline.gates.scopes import lacking_scopes


def _requester_in(context: Any) -> Any:
    try:
        return context["requester"] if isinstance(context, Mapping) else context.requester
    except (KeyError, AttributeError) as error:
        raise LookupError(
            "The operation's context has no `requester`, which gates and scopes need."
        ) from error


class GatedSchema(strawberry.Schema):
    """A `strawberry.Schema` that enforces what its fields declare. It runs wherever one of those does.

    - `resolvers`: those marked with `extends`, or their modules, in the order that their fields are to have.
    - `parts`: for a type or an `open_input`, another type whose fields it has in this schema. A field is left
      out if its type then has no fields at all.
    - `scopes`: the enum whose members the fields name. An operation that needs one which the requester
      lacks is refused whole, before it runs.
    - `id_forms`: patterns such as `usr_*`. Each `scope_for` is tried on them, and the SDL shows what it asks.
    - `enums`: descriptions, made by `enum`.
    - `require_gates`: refuse to build if any field has declared no gate. Otherwise such a field is open.
    - `max_cost`: refuse an operation whose estimate is over this many points.
    - `requester_of`: finds the requester in an operation's context. By default, its `requester`.

    Every other option is Strawberry's. A wrong declaration raises `SchemaError`.
    """

    def __init__(
        self,
        query: type,
        mutation: type | None = None,
        subscription: type | None = None,
        *,
        resolvers: Iterable[ModuleType | Callable[..., Any]] = (),
        parts: Mapping[type, type] | None = None,
        scopes: type[Enum] | None = None,
        id_forms: Sequence[str] = (),
        enums: Iterable[EnumDescription] = (),
        require_gates: bool = False,
        max_cost: int | None = None,
        requester_of: Callable[[Any], Any] = _requester_in,
        **options: Any,
    ) -> None:
        self._scopes, self._directive = scopes, _gate_directive(scopes)
        self._also_directive = _also_directive(scopes) if scopes else None
        self._directives_of: dict[int, list[Any]] = {}  # by the id of a policy that has a `scope_for`
        self._added: defaultdict[type, list[Any]] = defaultdict(list)
        for resolver, added in added_fields(resolvers):
            made = strawberry.field(resolver=resolver, metadata={POLICY: added.policy}, **added.options)
            self._added[added.owner].append(internals.owned_by(made, added.owner, added.is_subscription))
        for owner, part in (parts or {}).items():
            self._added[owner] += internals.fields_of(part)
        self._unused = set(self._added)
        options["types"] = [*options.get("types", ()), self._directive]  # so that introspection lists it
        options["types"] += filter(None, [self._also_directive])
        with internals.unwrapping(SchemaError), internals.building_gated_schema():
            super().__init__(
                query, mutation, subscription, execution_context_class=_CheckedExecutor, **options
            )
        if self._unused:
            names = ", ".join(sorted(each.__name__ for each in self._unused))
            raise SchemaError(f"A resolver extends {names}, which no field of the schema leads to.")
        enforce(
            self.graphql_schema,
            SchemaFacts(requester_of, max_cost),
            require_gates=require_gates,
            reads_attributes=self.config.default_resolver is getattr,
        )
        for _, field in object_fields(self.graphql_schema):
            if (directives := self._directives_of.pop(id(policy_of(field)), None)) is not None:
                directives += self._also(found_by_trying(field, id_forms))
        for each in enums:
            _describe(self.graphql_schema, each)
        self.graphql_schema.directives = tuple(map(_for_old_clients, self.graphql_schema.directives))

    @property
    def graphql_schema(self) -> GraphQLSchema:
        """The schema as graphql-core has it."""
        return internals.graphql_schema(self)

    def get_fields(self, type_definition: Any) -> list[Any]:
        """Strawberry's hook for choosing a type's fields."""
        owner = internals.class_of(type_definition)
        self._unused.discard(owner)
        name_of = self.config.name_converter.from_field
        fields: dict[str, Any] = {}
        for each in (*type_definition.fields, *self._added.get(owner, ())):
            # Strawberry would keep the last, whatever the gate of the first.
            if fields.setdefault(name_of(each), each) is not each:
                raise SchemaError(f"{type_definition.name}.{name_of(each)} is declared twice.")
            _check_no_gate_is_lost(owner, each)
            _check_no_extension_is_lost(owner, each)
        for interface in type_definition.interfaces:
            for each in self._added.get(internals.class_of(interface), ()):
                fields.setdefault(name_of(each), each)
        return [self._prepared(each) for each in fields.values() if not self._leads_nowhere(each)]

    def _also(self, needs: Iterable[AlsoNeeds]) -> list[Any]:
        made: Any = self._also_directive
        given = ({name: value for name, value in vars(each).items() if value is not None} for each in needs)
        return [made(**each) for each in given] if made else []

    def _leads_nowhere(self, field: Any) -> bool:
        cls = internals.fieldless_class_of(field)
        return cls is not None and not self._added.get(cls)

    def _prepared(self, field: Any) -> Any:
        """This schema's own copy of a declared field, which says in the SDL what it needs."""
        policy: Policy | None = field.metadata.get(POLICY)
        if policy is None:
            return field
        if policy.scope is not None and type(policy.scope) is not self._scopes:
            raise SchemaError(f"`{field.python_name}` needs {policy.scope}, so pass that enum as `scopes`.")
        scope = {} if policy.scope is None else {"scope": policy.scope}
        # Introspection leaves directives out, so the description says it too.
        sentences = [
            field.description,
            policy.gate.sentence,
            *(f"Scope: {each.name}." for each in scope.values()),
        ]
        directives = [each for each in field.directives if not isinstance(each, internals.ScopedInputMarker)]
        extensions = [each for each in field.extensions if not isinstance(each, NeedsGatedSchema)]
        if extensions and policy.at:
            extensions.insert(0, _ReadAt(policy.at))
        directives += [self._directive(rule=policy.gate.rule, **scope), *self._also(policy.also)]
        if policy.scope_for:
            directives = self._directives_of.setdefault(id(policy), directives)
        return internals.copy_of(
            field,
            description=" ".join(filter(None, sentences)),
            directives=directives,
            extensions=extensions,
        )


def _check_no_gate_is_lost(owner: type, field: Any) -> None:
    """A plain Strawberry field must not take the place of one that declares a gate or a scope."""
    if POLICY in field.metadata:
        return
    where = f"{owner.__name__}.{field.python_name}"
    if hasattr(internals.resolver_of(field), POLICY):
        raise SchemaError(f"The resolver of {where} is marked with `extends`, so pass it in `resolvers`.")
    for overridden in internals.overridden_fields(owner, field):
        policy = overridden.metadata.get(POLICY)
        if policy and (policy.gate is not INHERITED or policy.scope is not None):
            raise SchemaError(
                f"{where} overrides a field with a gate or a scope, so declare it with `field`."
            )


def _check_no_extension_is_lost(owner: type, field: Any) -> None:
    """`field` always passes Strawberry an extension, which then replaces those that it would inherit."""

    def given(each: Any) -> bool:
        return any(not isinstance(one, NeedsGatedSchema) for one in internals.own_extensions(each))

    if (
        POLICY in field.metadata
        and not given(field)
        and any(map(given, internals.overridden_fields(owner, field)))
    ):
        raise SchemaError(
            f"{owner.__name__}.{field.python_name} overrides a field with extensions, so it needs its own."
        )


class _ReadAt(FieldExtension):
    """Lies innermost, so that a field's own permission classes and extensions run around it."""

    def __init__(self, at: str | Callable[[Any], Any]) -> None:
        self._read = attrgetter(at) if isinstance(at, str) else at

    def resolve(self, next_: Any, source: Any, info: Any, **arguments: Any) -> Any:
        return self._read(source)

    async def resolve_async(self, next_: Any, source: Any, info: Any, **arguments: Any) -> Any:
        return self._read(source)


class _CheckedExecutor(CompiledExecutor):
    """What `execute` and `subscribe` run."""

    def refusal(self) -> GraphQLError | None:
        if lacking := [scope.name for scope in lacking_scopes(self)]:
            why = f"This operation needs the scope {' and '.join(lacking)}."
            return GraphQLError(why, extensions={"code": "FORBIDDEN", "scopes": lacking})
        most = schema_facts(self.schema).max_cost
        if most is not None and (points := estimate(self).points) > most:
            why = f"This operation costs {points:,} points, and the limit is {most:,}."
            return GraphQLError(why, extensions={"code": "LIMIT_EXCEEDED", "limit": "cost", "most": most})
        return None


def _gate_directive(scopes: type[Enum] | None) -> Any:
    """Made for each schema, since its `scope` is of that schema's enum."""
    body: dict[str, Any] = {"__annotations__": {"rule": str}}
    if scopes:
        body["__annotations__"]["scope"], body["scope"] = scopes | None, strawberry.UNSET
    return strawberry.schema_directive(
        name="gate",
        locations=[Location.FIELD_DEFINITION, Location.INPUT_FIELD_DEFINITION],
        description="Where the rule fails, the field is null. Lacking the scope refuses the operation.",
    )(type("GateDirective", (), body))


def _also_directive(scopes: type[Enum]) -> Any:
    annotations = {"scope": scopes, "argument": str | None, "matching": str | None}
    body = {"__annotations__": annotations, "argument": strawberry.UNSET, "matching": strawberry.UNSET}
    return strawberry.schema_directive(
        name="alsoNeeds",
        locations=[Location.FIELD_DEFINITION],
        repeatable=True,
        description="A further scope: always, or only when `argument` has a value, or one like `matching`.",
    )(type("AlsoNeedsDirective", (), body))


def _for_old_clients(directive: GraphQLDirective) -> GraphQLDirective:
    """graphql-core lets `@deprecated` stand on a directive. Older clients cannot load such a schema."""
    known = tuple(it for it in directive.locations if it is not DirectiveLocation.DIRECTIVE_DEFINITION)
    if not known or known == directive.locations:
        return directive
    options = directive.to_kwargs()
    options["locations"] = known
    return GraphQLDirective(**options)


def _describe(schema: GraphQLSchema, described: EnumDescription) -> None:
    kind = schema.type_map.get(described.cls.__name__)
    if isinstance(kind, GraphQLEnumType):
        kind.description = described.description
        for name, description in described.members.items():
            if name not in kind.values:
                raise SchemaError(f"{kind.name} has no member {name} to describe.")
            kind.values[name].description = description
