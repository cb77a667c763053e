"""Pictures as cameras and editors save them."""

import zlib
from io import BytesIO

import pytest
from PIL import Image, ImageCms, PngImagePlugin

from fogline.rules.refusals import Refusal
from fogline.worlds.places import images
from fogline.worlds.places.images import as_exported, at_one_zoom
from tests.support.places import file_of, picture

GREY = Image.new("RGB", (16, 8), (128, 128, 128))
SRGB = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def kept(data):
    return Image.open(BytesIO(at_one_zoom(data).webp))


@pytest.mark.parametrize(
    "data",
    [
        *(file_of(GREY, format) for format in ("PNG", "JPEG", "WEBP", "GIF", "BMP")),
        *(file_of(GREY.convert(mode)) for mode in ("L", "LA", "RGBA")),
        file_of(GREY.quantize()),
        file_of(GREY.convert("CMYK"), "JPEG"),
        file_of(Image.new("I;16", GREY.size, 128 * 257)),
        file_of(GREY, "JPEG", progressive=True, icc_profile=SRGB),
        file_of(GREY, icc_profile=b"no profile at all"),
        *(file_of(GREY, format, exif=b"Exif\0\0no tags at all") for format in ("PNG", "JPEG", "WEBP")),
        file_of(Image.new("I;16", GREY.size, 128 * 257), transparency=128),
        file_of(GREY, "GIF", save_all=True, append_images=[Image.new("RGB", GREY.size)]),
    ],
    ids=lambda data: "",
)
def test_every_way_of_saving_a_grey_gives_that_grey(data):
    image = kept(data)
    assert image.size == GREY.size
    assert image.convert("RGB").getpixel((4, 4)) == pytest.approx((128, 128, 128), abs=3)


def test_only_the_pixels_are_kept_and_they_are_turned_upright():
    exif = Image.Exif()
    exif[0x0112], exif[0x010E] = 6, "the traitor is the reeve"
    for format in ("JPEG", "WEBP"):
        data = file_of(GREY, format, exif=exif) + b"traitor"
        for width, height, webp in (at_one_zoom(data), as_exported(data)):
            assert (width, height, b"traitor" in webp) == (8, 16, False)


def test_what_was_erased_does_not_stay_under_the_transparency():
    erased = Image.new("RGBA", (16, 16), (255, 0, 0, 0))
    erased.putpixel((0, 0), (0, 0, 0, 255))
    assert kept(file_of(erased)).getpixel((5, 5)) == pytest.approx((0, 0, 0, 0), abs=4)


@pytest.mark.parametrize("size", [(9000, 9000), (40_000, 1), (100_000, 100_000)])
def test_an_image_that_claims_too_many_pixels_is_refused_before_it_is_decoded(size):
    small = picture()
    header = b"IHDR" + b"".join(side.to_bytes(4) for side in size) + small[24:29]
    with pytest.raises(Refusal, match="at most 67,108,864 pixels"):
        at_one_zoom(small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:])


@pytest.mark.parametrize("add", ["add_text", "add_itxt"])
def test_a_png_with_a_very_long_note_is_read_as_one_without(add):
    notes, image = PngImagePlugin.PngInfo(), Image.new("RGB", (40, 30), "teal")
    getattr(notes, add)("History", "a layer was moved. " * 200_000, zip=True)
    noted = file_of(image, pnginfo=notes, icc_profile=bytes(2**21))
    assert images.pixels_in(noted) == 1200
    assert images.at_one_zoom(noted) == images.at_one_zoom(file_of(image))
