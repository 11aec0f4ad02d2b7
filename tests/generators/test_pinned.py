"""A code gives the same maze for good. If a test here fails, mend the generator, not the test."""

from hashlib import sha256

import pytest

from ratmaze_tk.generators import STYLES, Recipe, build

PICTURES = {
    "classic-20x20-1": """
        ####################
        #..................#
        #.#.##############.#
        #................#.#
        ###.########.#.#.#.#
        #.#.##...#...#.#.#.#
        #.#....#...#.#.#.#.#
        #.############.#.#.#
        #..............#...#
        ######.#.#.###.###.#
        #......#.#S#.....#.#
        ######.#.###.###.#.#
        #........#...#...#.#
        #.####.###.###.###.#
        #......#...#.#...#.#
        #.####.#####.###.#.#
        #......#...#.....#.#
        ####.#.#.#.###.###.#
        #....#...#.......#G#
        ####################
    """,
    "backtracker-9x22-7": """
        ######################
        #.........#..........#
        #####.#.###.####.###.#
        #...#.#........#...#.#
        #.#########S######.#.#
        #...#.....#.#....#.#.#
        ###.#.###.###.##.#.#.#
        #.....#........#...#G#
        ######################
    """,
}
DIGESTS = {
    "classic": "5828837958ab623f",
    "backtracker": "69d5440d8b2cac03",
    "prim": "c948a339c9a28c06",
    "kruskal": "f278fbd242d0f7bb",
    "wilson": "289c85634b27d697",
    "eller": "951ebd8a4b966b22",
    "division": "ce7e25824b9f1a58",
    "hunt": "ff261eae7072c88a",
    "sidewinder": "0ace888afc981e72",
    "scatter": "933b34bcfb6d8152",
    "caves": "43ee33493f0f5afa",
}


@pytest.mark.parametrize("code", PICTURES)
def test_pinned_pictures(code):
    assert build(Recipe.from_code(code)).to_rows() == PICTURES[code].split()


@pytest.mark.parametrize("style", STYLES)
def test_pinned_digests(style):
    digest = sha256()
    for rows, cols in ((5, 5), (6, 7), (20, 20), (21, 21), (22, 41), (41, 30), (203, 203)):
        for seed, loops in ((0, None), (2**64 - 1, 35)):
            digest.update(build(Recipe(style, rows, cols, seed, loops)).cells)
    assert digest.hexdigest()[:16] == DIGESTS[style]
