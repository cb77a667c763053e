"""Large images are converted in another process, with the same results and refusals."""

from io import BytesIO

import pytest
from PIL import Image

from fogline.rules.refusals import Refusal
from fogline.worlds.places import images


def test_an_image_converts_alike_in_a_subprocess(monkeypatch):
    Image.effect_mandelbrot((600, 40), (-2, -1, 1, 1), 20).save(file := BytesIO(), "PNG")
    here = images.at_every_zoom(file.getvalue())
    monkeypatch.setattr(images, "_MOST_PIXELS_IN_PROCESS", 0)
    monkeypatch.setattr(images, "_decoded", None)  # so that this process cannot be the one to do it
    assert images.at_every_zoom(file.getvalue()) == here
    with pytest.raises(Refusal) as refused:
        images.at_one_zoom(file.getvalue()[:100])
    assert refused.value.message == "This image is damaged, or was cut short."
