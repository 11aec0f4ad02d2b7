"""Going away."""

from ratmaze_tk.formats.reading import MAX_BYTES as MAX_BYTES
