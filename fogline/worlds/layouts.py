"""The ways in which a file's two numbers can lie on a grid of hexes."""

from enum import StrEnum

from fogline.rules.hexes import Hex


class Layout(StrEnum):
    ODD_Q = "odd-q"
    EVEN_Q = "even-q"
    ODD_R = "odd-r"
    EVEN_R = "even-r"
    AXIAL = "axial"

    @property
    def is_pointy(self) -> bool:
        return self in (Layout.ODD_R, Layout.EVEN_R)

    def hex_at(self, x: int, y: int) -> Hex:
        """The world's hex. A pointy-top one has its true neighbours, but must yet be fitted into a world."""
        if self.is_pointy:
            return Hex(x - (y + (self is Layout.EVEN_R)) // 2, y)
        # The world's odd columns are the lower ones, so a file's even columns move on by one.
        return Hex(x, y) if self is Layout.AXIAL else Hex.at(x + (self is Layout.EVEN_Q), y)
