"""Heights for a world that has no heightmap, from its hexes' terrain and elevation bands."""

from dataclasses import replace

import numpy as np

from fogline.rules.hexes import Size
from fogline.rules.world.land import TerrainFamily
from fogline.worlds.generator.dice import Dice
from fogline.worlds.generator.land.erosion import slump, wash
from fogline.worlds.generator.land.lattice import Lattice, soften
from fogline.worlds.pictures.fields import Field, blended, fitted
from fogline.worlds.pictures.frame import Frame
from fogline.worlds.pictures.terrain_layers import TerrainLayers, array

BAND_HEIGHTS = np.array([0, 0.06, 0.2, 0.42, 0.85])
MARGIN, AGES, MOST_ZOOM = 6, 5, 8
SMALLEST_ERODED = 3  # in pixels per hex. At a smaller scale no valley would show, so erosion is skipped.


def guess_heights(layers: TerrainLayers, frame: Frame) -> Field:
    family, size = array(layers.family), layers.size
    least = 0.2 * (family == TerrainFamily.HILLS) + 0.45 * (family == TerrainFamily.MOUNTAIN)
    level = np.maximum(BAND_HEIGHTS[array(layers.band)], least) - 0.04 * (family == TerrainFamily.RIVER)
    level = np.where(family == TerrainFamily.OCEAN, -0.14, level)
    if frame.scale < SMALLEST_ERODED:
        return blended(level, size, frame)

    # A small world is eroded as if it had more hexes, or its valleys would be a blur.
    zoom = max(1, min(MOST_ZOOM, int(frame.scale / 10)))
    lattice = Lattice(Size(zoom * size.columns + 2 * MARGIN, zoom * size.rows + 2 * MARGIN))
    down, across = MARGIN * lattice.down, MARGIN * lattice.across
    inner = replace(frame, pixels=(lattice.shape[1] - 2 * across, lattice.shape[0] - 2 * down))
    height = soften(np.pad(blended(level, size, inner), ((down, down), (across, across)), "edge"), 2)
    rolls = Dice(0, "guess").rolls(height.size).astype(np.float32).reshape(height.shape)
    height += 0.2 / zoom * np.maximum(height, 0) * soften(rolls - 0.5, 1)
    for _ in range(AGES):
        # Erosion needs a sea all round, so one is laid beyond the edge of the picture.
        height[[0, -1], :] = height[:, [0, -1]] = -0.1
        height = slump(lattice, wash(lattice, height, rolls[::-1] + 0.25).height)
    return fitted(soften(height, 1 if zoom > 2 else 0)[down:-down, across:-across], frame)
