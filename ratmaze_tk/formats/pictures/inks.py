"""Separate a picture into its two main colours and whatever was painted over them."""

from collections import Counter
from dataclasses import dataclass
from math import dist
from typing import cast

from PIL import Image, ImageChops

Colour = tuple[int, ...]
Box = tuple[int, int, int, int]
"""Left, top, right and bottom, in pixels."""

_DISTINCT = 48  # colours nearer than this are one colour, with noise
_SAMPLE = 509  # pixels a side: a prime, so that it does not fall into step with the cells


@dataclass(frozen=True)
class Inks:
    darkness: Image.Image
    """0 for the lighter main colour, 255 for the darker."""
    paint: Image.Image
    """A mask of the pixels that are no blend of those two. `green` and `red` are parts of it."""
    green: Image.Image
    red: Image.Image


def above(image: Image.Image, level: int) -> Image.Image:
    """A mask: 255 where the image is above that level, and 0 elsewhere."""
    return image.point(lambda value: 255 * (value > level))


def separate(image: Image.Image) -> Inks | None:
    """None if the picture has no two main colours."""
    tally = _tally(image)
    if 3 * sum(count for _, count in tally.most_common(8)) < tally.total():
        return None  # a photograph, most likely
    image = _opaque(image)
    corner = cast(Colour, image.getpixel((0, 0)))
    unlike = ImageChops.difference(image, Image.new("RGB", image.size, corner))
    content = above(unlike.convert("L"), _DISTINCT // 3).getbbox()
    del unlike
    pair = _main_colours(image, content) if content else None
    if pair is None:
        return None
    if min(dist(corner, colour) for colour in pair) > 2 * _DISTINCT:
        image = image.crop(content)  # a margin in a third colour
    dark, light = pair
    weights = [255 * (d - li) / dist(dark, light) ** 2 for d, li in zip(dark, light, strict=True)]
    offset = -sum(weight * li for weight, li in zip(weights, light, strict=True))
    darkness = image.convert("L", (*weights, offset))
    blends = (
        darkness.point([round(li + (d - li) * share / 255) for share in range(256)])
        for d, li in zip(dark, light, strict=True)
    )
    red, green, blue = bands = image.split()
    misfits = [ImageChops.difference(*both) for both in zip(bands, blends, strict=True)]
    bleed = max(max(colour) - min(colour) for colour in pair) // 2  # JPEG smears vivid walls
    paint = above(_most(*misfits), _DISTINCT + bleed)
    if not paint.getbbox():
        return Inks(darkness, paint, paint, paint)
    vivid = ImageChops.subtract(
        _most(*bands), ImageChops.darker(ImageChops.darker(red, green), blue)
    )
    paint = ImageChops.darker(paint, above(vivid, _DISTINCT // 2))
    greener = ImageChops.subtract(green, _most(red, blue))
    redder = ImageChops.subtract(red, _most(green, blue))
    is_green, is_red = above(greener, _DISTINCT), above(redder, 2 * _DISTINCT)
    return Inks(darkness, paint, *(ImageChops.darker(paint, mask) for mask in (is_green, is_red)))


def _most(first: Image.Image, *others: Image.Image) -> Image.Image:
    for other in others:
        first = ImageChops.lighter(first, other)
    return first


def _opaque(image: Image.Image) -> Image.Image:
    """In RGB, on white; or on black, if all that is drawn is light."""
    if image.mode.startswith("I"):  # 16 bits of grey
        image = image.convert("I").point(lambda value: value * (1 / 256))
    if not image.has_transparency_data:
        return image.convert("RGB")
    image = image.convert("RGBA")
    drawn = image.convert("L").histogram(above(image.getchannel("A"), 127))
    is_light = sum(drawn[200:]) > 3 * sum(drawn[:200]) and not any(drawn[:48])
    page = Image.new("RGB", image.size, "black" if is_light else "white")
    page.paste(image, mask=image)
    return page


def _tally(image: Image.Image) -> Counter[Colour]:
    """A sample of the colours, rounded so that noise does not split their vote."""
    size = min(image.width, _SAMPLE), min(image.height, _SAMPLE)
    sample = _opaque(image.resize(size, Image.Resampling.NEAREST))
    found = sample.point(lambda value: 17 * round(value / 17)).getcolors(_SAMPLE * _SAMPLE)
    return Counter({colour: count for count, colour in cast(list[tuple[int, Colour]], found)})


def _main_colours(image: Image.Image, content: Box) -> tuple[Colour, Colour] | None:
    """The commonest colour, and the one that most stands out from it. The darker is first."""
    left, top, right, bottom = content
    rim = max(1, min(right - left, bottom - top) // 25)  # the margin may be the outer wall
    box = max(0, left - rim), max(0, top - rim), min(image.width, right + rim)
    counts = _tally(image.crop((*box, min(image.height, bottom + rim))))
    first = counts.most_common(1)[0][0]
    second = max(counts, key=lambda colour: counts[colour] * dist(colour, first) ** 3)
    if dist(first, second) < _DISTINCT:
        return None
    return (first, second) if sum(first) < sum(second) else (second, first)
