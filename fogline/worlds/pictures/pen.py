"""Lines and lettering, for either kind of picture."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence

from PIL import Image, ImageDraw, ImageFont

from fogline.rules.hexes import Hex, neighbours
from fogline.worlds.pictures.frame import Frame, Point, centre

INK, PAPER, RED = "#3d3023", "#eee2c6", "#a8321f"
LONGEST_LABEL = 32

Links = dict[Hex, list[Hex]]


def joined(hexes: Collection[Hex]) -> Links:
    """Links each hex to its neighbours. Where three hexes all touch, the vertical link is left out."""

    def is_linked(a: Hex, b: Hex) -> bool:
        return b in hexes and (
            a.q != b.q or not any(c in hexes and c in neighbours(b) for c in neighbours(a))
        )

    return {hex: [other for other in neighbours(hex) if is_linked(hex, other)] for hex in hexes}


class Pen:
    """Draws on a picture, taking positions and widths in world units instead of pixels."""

    def __init__(self, picture: Image.Image, frame: Frame) -> None:
        self.draw, self.frame = ImageDraw.Draw(picture), frame

    def line(self, points: Iterable[Point], ink: str | int, width: float) -> None:
        thickness = max(1, round(width * self.frame.scale))
        self.draw.line(list(map(self.frame.at, points)), ink, thickness, "curve" if thickness > 4 else None)

    def shape(self, at: Point, corners: Iterable[Point], fill: str | int, edge: str | None = None) -> None:
        points = [(at[0] + x, at[1] + y) for x, y in corners]
        self.draw.polygon(list(map(self.frame.at, points)), fill)
        if edge:
            self.line([*points, points[0]], edge, 0.035)

    def dot(self, at: Point, radius: float, fill: str | int) -> None:
        self.draw.circle(self.frame.at(at), radius * self.frame.scale, fill)

    def way(
        self, hex: Hex, ends: Sequence[Hex], ink: str | int, width: float, moved: Mapping[Hex, Point] = {}
    ) -> None:
        """Draws one hex's part of a road or river: curves from the side facing `ends[0]` to the others."""
        x, y = here = moved.get(hex) or centre(hex)
        others = (moved.get(end) or centre(end) for end in ends)
        first, *rest = [((x + ox) / 2, (y + oy) / 2) for ox, oy in others] or [here]
        for last in rest or [here]:
            self.line((_bend(first, here, last, step / 6) for step in range(7)), ink, width)
        if width * self.frame.scale > 3:
            self.dot(first, 0.45 * width, ink)


def rounded(line: Sequence[Point]) -> list[Point]:
    """The line with its corners taken off."""
    is_ring = len(line) > 2 and line[0] == line[-1]
    corners = [*line, line[1]] if is_ring else line
    points = [
        _bend(((ax + x) / 2, (ay + y) / 2), (x, y), ((bx + x) / 2, (by + y) / 2), step / 8)
        for (ax, ay), (x, y), (bx, by) in zip(corners, corners[1:], corners[2:], strict=False)
        for step in range(9)
    ]
    return points if is_ring else [*line[:1], *points, *line[-1:]]


def _bend(start: Point, pull: Point, end: Point, t: float) -> Point:
    a, b, c = (1 - t) ** 2, 2 * t * (1 - t), t**2
    return a * start[0] + b * pull[0] + c * end[0], a * start[1] + b * pull[1] + c * end[1]


def letter(picture: Image.Image, names: Iterable[tuple[Point, str]], height: int, rise: float) -> None:
    """Writes each name above its point, or else below. A name that would overlap another is left out."""
    draw, font = ImageDraw.Draw(picture), ImageFont.load_default(height)
    taken = Image.new("1", picture.size)
    for (x, y), name in names:
        # The font has only ASCII, so accents are stripped.
        plain = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
        text = " ".join(plain.replace("\u2019", "'").split())[:LONGEST_LABEL]
        if not (text.isascii() and text.isprintable() and 0 <= x < picture.width and 0 <= y < picture.height):
            continue
        half = draw.textlength(text, font) / 2 + 3
        x = max(half + height, min(x, picture.width - half - height))
        for top in (y - rise - 1.1 * height, y + rise):
            box = (round(x - half), round(top), round(x + half), round(top + 1.1 * height))
            if box[1] >= 0 and box[3] <= picture.height and not taken.crop(box).getbbox():
                taken.paste(1, box)
                draw.text(
                    (x, top), text, "#241b10", font, "ma", stroke_width=height / 9, stroke_fill="#f6efda"
                )
                break
