"""Interactive previews. Each stage is cached, so that moving a slider redoes only the later stages."""

from functools import lru_cache

from fogline.rules.hexes import Size
from fogline.rules.ruleset import Rules
from fogline.rules.world.heights import Heightmap
from fogline.worlds.generator.land.relief import shape_relief
from fogline.worlds.generator.world import flood
from fogline.worlds.pictures.frame import as_png
from fogline.worlds.pictures.options import Sun
from fogline.worlds.pictures.scenery import paint_scenery
from fogline.worlds.pictures.sunlight import light
from fogline.worlds.pictures.terrain_layers import TerrainLayers
from fogline.worlds.subprocesses import in_subprocess

# A wider picture takes over 100 MB to draw. Nothing of it is kept for the next one.
MOST_PIXELS_IN_PROCESS = 1400


class Studio:
    """Renders relief pictures as PNG, with a cache for each stage."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.rules = rules or Rules()
        self.eroded = lru_cache(4)(shape_relief)
        self.flooded = lru_cache(4)(self._flood)
        self.painted = lru_cache(2)(paint_scenery)

    def preview(self, seed: int, size: Size, sea_level: float, sun: Sun, pixels: int) -> bytes:
        """Draws the land and water that `generate` would make, without towns or roads."""
        return self.relief(*self.flooded(seed, size, sea_level), sun, pixels)

    def relief(self, layers: TerrainLayers, heights: Heightmap | None, sun: Sun, pixels: int) -> bytes:
        if pixels > MOST_PIXELS_IN_PROCESS:
            return in_subprocess(_relief, layers, heights, sun, pixels)
        return as_png(light(self.painted(layers, heights, pixels), sun), quickly=True)

    def _flood(self, seed: int, size: Size, sea_level: float) -> tuple[TerrainLayers, Heightmap]:
        relief = self.eroded(seed, size)
        return TerrainLayers.of_country(flood(relief, sea_level), self.rules), relief.kept(sea_level)


def _relief(layers: TerrainLayers, heights: Heightmap | None, sun: Sun, pixels: int) -> bytes:
    return as_png(light(paint_scenery(layers, heights, pixels), sun), quickly=True)
