"""From a maze to a file. `kinds` lists the exports; `png` and `svg` draw in one `look`."""
