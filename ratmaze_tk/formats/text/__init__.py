"""From text to a grid of symbols.

`maps` and `literals` know formats that announce themselves. `page` takes the rest: it sets
`headings` and `remarks` aside, and hands the grid to `classic`, `drawings` or `rows`.
"""
