"""Marking 100 compiled programs on the default pack, against a shell loop that only runs them.

The programs are breadth-first searches in C, with 24 orders of directions and four ways of
printing. One in five never moves up. Both sides are timed by the clock, so use a quiet machine.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import time
from itertools import permutations
from pathlib import Path

from benchmarks.measuring import Table

PROGRAMS, ROUNDS = 100, 3
_FORMS = r"(%d, %d)\n", r"(%d,%d)->", r"[%d %d] ", r"%d %d\n"
_LOOP = 'for p in class/*; do for i in pack/*.in; do "$p" <"$i" >/dev/null; done; done'
_SOURCE = r"""
#include <stdio.h>
int wall[205][205], from[205][205], queue[205 * 205], moves[][2] = {MOVES};
void print(int at) {
    if (from[at / 205][at % 205] > 0) print(from[at / 205][at % 205] - 1);
    printf("FORM", at / 205, at % 205);
}
int main(void) {
    int rows, cols, r, c, goal_r, goal_c, head = 0, tail = 0;
    scanf("%d %d", &rows, &cols);
    for (r = 0; r < rows; r++) for (c = 0; c < cols; c++) scanf("%d", &wall[r][c]);
    scanf("%d %d %d %d", &r, &c, &goal_r, &goal_c);
    from[r][c] = -1, queue[tail++] = r * 205 + c;
    for (; head < tail; head++)
        for (unsigned k = 0; k < sizeof moves / sizeof *moves; k++) {
            r = queue[head] / 205 + moves[k][0], c = queue[head] % 205 + moves[k][1];
            if (r < 0 || c < 0 || r >= rows || c >= cols || wall[r][c] || from[r][c]) continue;
            from[r][c] = queue[head] + 1, queue[tail++] = r * 205 + c;
        }
    if (from[goal_r][goal_c]) print(goal_r * 205 + goal_c); else puts("-1");
    return 0;
}
"""


def _build_class(folder: Path) -> None:
    folder.mkdir()
    orders = list(permutations(("{1,0}", "{0,1}", "{0,-1}", "{-1,0}")))
    for number in range(PROGRAMS):
        moves = [move for move in orders[number % 24] if number % 5 or move != "{-1,0}"]
        source = _SOURCE.replace("MOVES", ",".join(moves)).replace("FORM", _FORMS[number // 25])
        command = ["cc", "-O2", "-w", "-x", "c", "-", "-o", str(folder / f"student{number}")]
        subprocess.run(command, input=source.encode(), check=True)


def _timed(command: list[str], folder: str) -> tuple[float, bytes]:
    began = time.perf_counter()
    printed = subprocess.run(command, cwd=folder, capture_output=True).stdout
    return time.perf_counter() - began, printed


def main() -> int:
    if not (shutil.which("cc") and shutil.which("bash")):
        print("This needs a C compiler and bash.")
        return 1
    with tempfile.TemporaryDirectory() as folder:
        ratmaze, pack, work = (
            [sys.executable, "-m", "ratmaze_tk"],
            f"{folder}/pack",
            f"{folder}/class",
        )
        subprocess.run([*ratmaze, "pack", pack, "--seed", "1"], check=True, capture_output=True)
        _build_class(Path(work))
        ours, loop = [], []
        for _ in range(ROUNDS):
            seconds, printed = _timed([*ratmaze, "mark", pack, work, "--json"], ".")
            full = [line["passed"] == 20 for line in map(json.loads, printed.splitlines())]
            if full != [bool(number % 5) for number in range(PROGRAMS)]:
                print("The marks are wrong.")
                return 1
            ours.append(seconds)
            loop.append(_timed(["bash", "-c", _LOOP], folder)[0])
    table = Table("ratmaze mark", "shell loop", "ratio")
    table.row(f"{min(ours):.2f} s", f"{min(loop):.2f} s", f"{min(ours) / min(loop):.2f}")
    return 0


if __name__ == "__main__":
    sys.exit(main())
