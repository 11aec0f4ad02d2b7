"""Pictures as an animated GIF that is small enough for a slide."""

import io
from collections.abc import Sequence

from PIL import Image

MOST_FRAMES = 200

_COLOURS = 255  # one is spared, for the pixels that a frame leaves as they were
# In milliseconds. GIF counts in tens of them.
_RUNNING_TIME, _SHORTEST_FRAME, _LONGEST_FRAME = 20_000, 100, 500
_FIRST_FRAME, _LAST_FRAME = 1_000, 3_000


def frame_positions(length: int) -> list[int]:
    """The steps of a timeline to show: all from 0 to `length`, or else an even sample of them."""
    gaps = min(length, MOST_FRAMES - 1)
    return [frame * length // max(gaps, 1) for frame in range(gaps + 1)]


class GifWriter:
    """Collects frames of one size in one palette, so that each is stored as its changes."""

    def __init__(self, samples: Sequence[Image.Image]) -> None:
        """The palette is chosen from `samples`, which should show every colour that will appear."""
        width, height = samples[0].size
        sheet = Image.new("RGB", (width, height * len(samples)))
        for number, sample in enumerate(samples):
            sheet.paste(sample, (0, number * height))
        self._palette = sheet.quantize(_COLOURS, Image.Quantize.FASTOCTREE)
        self._frames: list[Image.Image] = []

    def add(self, frame: Image.Image) -> None:
        self._frames.append(frame.quantize(palette=self._palette, dither=Image.Dither.NONE))

    def finish(self) -> bytes:
        """The file. It pauses on the first frame and the last, and repeats."""
        first, *rest = self._frames
        each = min(
            max(round(_RUNNING_TIME // len(self._frames), -1), _SHORTEST_FRAME), _LONGEST_FRAME
        )
        durations = [each] * len(self._frames)
        durations[0], durations[-1] = _FIRST_FRAME, _LAST_FRAME
        file = io.BytesIO()
        first.save(file, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
        return file.getvalue()
