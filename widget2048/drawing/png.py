"""Shapes to a PNG, and the bundle that a notebook cell shows."""

import base64
import io
from functools import lru_cache
from typing import Any

from PIL import Image, ImageDraw, ImageFont

from .shapes import Arrow, Face, Picture, Rect, Text

Bundle = tuple[dict[str, Any], dict[str, Any]]

# Linux, macOS and Windows names. Pillow's own font serves a machine that has none of them.
FONT_FILES: dict[Face, tuple[str, ...]] = {
    "bold": ("LiberationSans-Bold.ttf", "Arial Bold.ttf", "arialbd.ttf", "DejaVuSans-Bold.ttf"),
    "plain": ("LiberationSans-Regular.ttf", "Arial.ttf", "arial.ttf", "DejaVuSans.ttf"),
    "code": ("LiberationMono-Regular.ttf", "Menlo.ttc", "consola.ttf", "DejaVuSansMono.ttf"),
}


def to_image(picture: Picture, scale: int = 1) -> Image.Image:
    image = Image.new("RGB", (picture.width * scale, picture.height * scale), "white")
    pen = ImageDraw.Draw(image)
    for shape in picture.shapes:
        if isinstance(shape, Rect):
            x, y, width, height = (n * scale for n in shape[:4])
            image.paste(shape.color, (x, y, x + width, y + height))
        elif isinstance(shape, Arrow):
            pen.polygon([(x * scale, y * scale) for x, y in shape.corners], shape.color)
        else:
            _write(pen, shape, scale)
    return image


def bundle(text: str, picture: Picture) -> Bundle:
    """What a cell shows. The PNG has twice the pixels, to be sharp on a dense screen."""
    file = io.BytesIO()
    image = to_image(picture, scale=2)
    # A palette makes stored notebooks a third of the size.
    image.quantize(128, Image.Quantize.MAXCOVERAGE, dither=Image.Dither.NONE).save(file, "PNG")
    data = {"text/plain": text, "image/png": base64.b64encode(file.getvalue()).decode()}
    return data, {"image/png": {"width": picture.width}}


def _write(pen: ImageDraw.ImageDraw, shape: Text, scale: int) -> None:
    size = shape.size * scale
    font, bolder = _font(shape.face, size)
    if (excess := font.getlength(shape.text) / (shape.max_width * scale)) > 1:
        font, bolder = _font(shape.face, max(1, int(size / excess)))
    pen.text(
        (shape.x * scale, shape.baseline * scale),
        shape.text,
        shape.color,
        font,
        anchor="ms" if shape.centred else "ls",
        stroke_width=bolder,
    )


@lru_cache(maxsize=128)
def _font(face: Face, size: int) -> tuple[ImageFont.FreeTypeFont | ImageFont.ImageFont, int]:
    """A font, and the outline that it needs to look bold."""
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
