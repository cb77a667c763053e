"""The part of a world that a picture shows. Its unit is the distance between two neighbouring hexes."""

from dataclasses import dataclass
from io import BytesIO

from PIL import Image

from fogline.rules.hexes import Hex, Size
from fogline.worlds.generator.grid import COLUMN_WIDTH

Point = tuple[float, float]


def centre(hex: Hex) -> Point:
    return hex.q * COLUMN_WIDTH, hex.r + hex.q / 2


@dataclass(frozen=True)
class Frame:
    left: float
    top: float
    scale: float  # pixels to a unit
    pixels: tuple[int, int]

    @classmethod
    def of(cls, left: float, top: float, width: float, height: float, longer_side: int) -> "Frame":
        scale = longer_side / max(width, height)
        return cls(left, top, scale, (max(2, round(width * scale)), max(2, round(height * scale))))

    @classmethod
    def whole(cls, size: Size, longer_side: int) -> "Frame":
        """The rectangle that a heightmap covers."""
        return cls.of(-COLUMN_WIDTH / 2, -0.5, size.columns * COLUMN_WIDTH, size.rows, longer_side)

    def doubled(self) -> "Frame":
        """Pillow draws with hard edges, so lines are drawn at twice the size and reduced."""
        return Frame(self.left, self.top, 2 * self.scale, (2 * self.pixels[0], 2 * self.pixels[1]))

    def at(self, point: Point) -> Point:
        return (point[0] - self.left) * self.scale, (point[1] - self.top) * self.scale


def as_png(picture: Image.Image, *, quickly: bool = False) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=1 if quickly else 6)
    return file.getvalue()
