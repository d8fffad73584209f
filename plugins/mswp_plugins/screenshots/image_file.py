"""A picture file as RGB pixels."""

import io
import warnings
from collections.abc import Callable

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

import mswp

MAX_PIXELS = 40_000_000
"""An 8K screen has 33 million."""

_FORMATS = ["PNG", "JPEG", "GIF", "BMP", "WEBP"]
_TOO_LARGE = f"the limit of {MAX_PIXELS:,} pixels: crop it to the board"


def pixels(data: bytes, note: Callable[[str], object] = str) -> Image.Image:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of sizes and of damaged tags; both are handled here
            image = Image.open(io.BytesIO(data), formats=_FORMATS)
            if image.width * image.height > MAX_PIXELS:
                raise mswp.ParseError(
                    f"a picture of {image.width}x{image.height} is over {_TOO_LARGE}"
                )
            if image.format != "MPO" and getattr(image, "is_animated", False):
                note("this picture moves, and only its first frame was read")
            ImageOps.exif_transpose(image, in_place=True)
            return _rgb(image)
    except mswp.Error:
        raise
    except Image.DecompressionBombError:
        raise mswp.ParseError(f"the picture is over {_TOO_LARGE}") from None
    except UnidentifiedImageError:
        raise mswp.ParseError(
            "this is no PNG, JPEG, GIF, BMP or WebP picture, or is damaged"
        ) from None
    except Exception as error:  # Pillow's decoders raise many kinds
        raise mswp.ParseError(f"the picture is damaged ({error}): save it again") from None


def _rgb(image: Image.Image) -> Image.Image:
    if image.mode.startswith("I"):  # 16 bits of grey, which Pillow would clip
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        image = image.convert("RGBA")
        alpha = image.getchannel("A")
        # Some tools leave the fourth byte at zero, and mean nothing by it.
        if alpha.getextrema() not in [(0, 0), (255, 255)]:
            page = Image.new("RGB", image.size, "white")
            page.paste(image, mask=alpha)
            return page
    return image.convert("RGB")
