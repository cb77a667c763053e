"""The gates, as permission classes."""

from strawberry.permission import BasePermission, PermissionExtension
from strawberry.types.field import StrawberryField


class Knows(BasePermission):
    def __init__(self, state: int) -> None:
        self.state = state

    def has_permission(self, source, info, **arguments) -> bool:
        return source.state >= self.state


class HasScope(BasePermission):
    def __init__(self, scope: str) -> None:
        self.scope = scope

    def has_permission(self, source, info, **arguments) -> bool:
        return self.scope in info.context.scopes


class NullUnless(PermissionExtension):
    """The extension behind `permission_classes`, with no error for a denial, and null for a denied list."""

    def __init__(self, *permissions: BasePermission) -> None:
        super().__init__(list(permissions), use_directives=False, fail_silently=True)

    def apply(self, field: StrawberryField) -> None:
        super().apply(field)
        self.return_empty_list = False
