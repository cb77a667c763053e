"""An area and an overlay as the game master has them, which may differ from the atlas."""

from dataclasses import dataclass
from enum import Enum, auto

from fogline.rules.world.land import Area
from fogline.rules.world.overlays import Overlay


@dataclass(frozen=True)
class TrueArea:
    area: Area
    hex_count: int


class OverlayStatus(Enum):
    PRIVATE = auto()
    PUBLISHED = auto()
    CHANGED = auto()


@dataclass(frozen=True)
class OverlayDraft:
    overlay: Overlay
    published: Overlay | None

    @property
    def status(self) -> OverlayStatus:
        if self.published is None:
            return OverlayStatus.PRIVATE
        return OverlayStatus.PUBLISHED if self.published == self.overlay else OverlayStatus.CHANGED
