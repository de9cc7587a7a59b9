"""Graphics to a PNG, and the bundle that a notebook cell shows."""

import base64
import html
import io
from functools import lru_cache
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFont

from .graphics import Arrow, Bitmap, Face, Line, Picture, Rect, Text

Bundle = tuple[dict[str, Any], dict[str, Any]]

PALETTE_COLORS = 64
CODE_PITCH = 0.6  # of the font's size

# Linux, macOS and Windows names. Pillow's own font serves a machine that has none of them.
FONT_FILES: dict[Face, tuple[str, ...]] = {
    "bold": ("LiberationSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "DejaVuSans-Bold.ttf"),
    "plain": ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf"),
    "code": ("LiberationMono-Regular.ttf", "Menlo.ttc", "consola.ttf", "DejaVuSansMono.ttf"),
}


def to_image(picture: Picture, scale: int = 1) -> Image.Image:
    image = Image.new("RGB", (picture.width * scale, picture.height * scale), "white")
    pen = ImageDraw.Draw(image)
    for graphic in picture.graphics:
        if isinstance(graphic, Rect):
            x, y, width, height = (n * scale for n in graphic[:4])
            image.paste(graphic.color, (x, y, x + width, y + height))
        elif isinstance(graphic, Arrow):
            pen.polygon([(x * scale, y * scale) for x, y in graphic.corners], graphic.color)
        elif isinstance(graphic, Line):
            x, y, across, down = (n * scale for n in graphic[:4])
            pen.line((x, y, x + across, y + down), graphic.color, 2 * scale)
        elif isinstance(graphic, Bitmap):
            x, y, width, height = (n * scale for n in graphic[:4])
            stretched = Image.fromarray(graphic.pixels).resize(
                (width, height), Image.Resampling.BOX
            )
            image.paste(stretched, (x, y))
        else:
            _write(pen, graphic, scale)
    return image


def _encoded(picture: Picture) -> str:
    """Give a picture's PNG. It has twice the pixels, to be sharp on a dense screen."""
    file = io.BytesIO()
    image = to_image(picture, scale=2)
    may_have_gradients = any(isinstance(graphic, Bitmap) for graphic in picture.graphics)
    (image if may_have_gradients else _with_palette(image)).save(file, "PNG")
    return base64.b64encode(file.getvalue()).decode()


def bundle(text: str, picture: Picture) -> Bundle:
    """Give what a cell shows."""
    data = {"text/plain": text, "image/png": _encoded(picture)}
    return data, {"image/png": {"width": picture.width}}


def image_tag(picture: Picture, description: str) -> str:
    source = f"data:image/png;base64,{_encoded(picture)}"
    return f'<img src="{source}" width="{picture.width}" alt="{html.escape(description)}">'


def _with_palette(image: Image.Image) -> Image.Image:
    """Give an image with a palette.

    That is a third of the size in a notebook. Only the letters' soft edges change colour, whereas
    Pillow's own quantizers also shift the tiles' colours.
    """
    pixels = np.asarray(image.convert("RGBX")).view(np.uint32)[:, :, 0]
    found, counts = np.unique(pixels, return_counts=True)
    colors = found.view(np.uint8).reshape(-1, 4)[:, :3].astype(np.int32)
    palette = colors[np.argsort(-counts, kind="stable")[:PALETTE_COLORS]]
    nearest = ((colors[:, None] - palette) ** 2).sum(axis=2).argmin(axis=1).astype(np.uint8)
    small = Image.fromarray(nearest[np.searchsorted(found, pixels)])
    small.putpalette(palette.astype(np.uint8).tobytes())
    return small


def _write(pen: ImageDraw.ImageDraw, graphic: Text, scale: int) -> None:
    size = graphic.size * scale
    font, bolder = _font(graphic.face, size)
    if graphic.face == "code" and not _font_path("code"):
        # Pillow's own font is proportional, so each character gets a column of its own.
        for column, character in enumerate(graphic.text):
            x = graphic.x * scale + (column + 0.5) * CODE_PITCH * size
            pen.text((x, graphic.baseline * scale), character, graphic.color, font, anchor="ms")
        return
    if (excess := font.getlength(graphic.text) / (graphic.max_width * scale)) > 1:
        font, bolder = _font(graphic.face, max(1, int(size / excess)))
    pen.text(
        (graphic.x * scale, graphic.baseline * scale),
        graphic.text,
        graphic.color,
        font,
        anchor="ms" if graphic.centred else "ls",
        stroke_width=bolder,
    )


@lru_cache(maxsize=128)
def _font(face: Face, size: int) -> tuple[ImageFont.FreeTypeFont | ImageFont.ImageFont, int]:
    """Give a font, and the outline that it needs to look bold."""
    if path := _font_path(face):
        return ImageFont.truetype(path, size), 0
    return ImageFont.load_default(size), size // 40 if face == "bold" else 0


@lru_cache
def _font_path(face: Face) -> str | None:
    for name in FONT_FILES[face]:
        try:
            return str(ImageFont.truetype(name).path)
        except OSError:
            continue
    return None
