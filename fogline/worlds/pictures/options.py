"""The options for rendering a picture."""

from dataclasses import dataclass

from fogline.worlds.draft import WorldError

FEWEST_PIXELS, MOST_PIXELS = 100, 4096


@dataclass(frozen=True)
class Sun:
    direction: float = 315  # where it stands, in degrees clockwise from north
    height: float = 35  # in degrees above the horizon
    intensity: float = 100  # percent. At 0 there is no shading.

    def __post_init__(self) -> None:
        for name, most, unit in (
            ("direction", 360, " degrees"),
            ("height", 90, " degrees"),
            ("intensity", 200, "%"),
        ):
            if not 0 <= (value := getattr(self, name)) <= most:
                raise WorldError(f"The sun's {name} must be from 0 to {most}{unit}, not {value:g}.")


def check_pixels(pixels: int, most: int = MOST_PIXELS) -> None:
    if not FEWEST_PIXELS <= pixels <= most:
        raise WorldError(
            f"A picture's longer side must be from {FEWEST_PIXELS} to {most} pixels, not {pixels}."
        )
