"""The real window: key press to redrawn rat, idle CPU, and a 2,001 × 2,001 maze.

It needs a display (`xvfb-run` will do). A press is timed from the key event until the display has
taken the new frame. The peer is a bare Tk canvas that moves one picture for each press.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
import tkinter as tk
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from multiprocessing import active_children
from pathlib import Path

import ratmaze_tk
from ratmaze_tk.controller import opening
from ratmaze_tk.controller.document import Document
from ratmaze_tk.generators import Recipe, build
from ratmaze_tk.jobs import Job
from ratmaze_tk.model.level import Item, Level, Thing
from ratmaze_tk.view.window import Window, open_window

PRESSES = 600
FRAME_MS, MOST_MB = 16, 300
ARROWS = {"D": "Down", "R": "Right", "L": "Left", "U": "Up"}
BACKWARDS = str.maketrans("DRLU", "ULRD")


def tap(root: tk.Tk, key: str, state: int = 0) -> float:
    """Milliseconds until it is drawn."""
    began = time.perf_counter()
    root.event_generate("<KeyPress>", keysym=key, state=state)
    root.update_idletasks()
    root.winfo_pointerx()  # a round trip, so the display has done all that it was sent
    taken = time.perf_counter() - began
    root.event_generate("<KeyRelease>", keysym=key, state=state)
    return 1000 * taken


def run_until(root: tk.Tk, done: Callable[[], object]) -> float:
    """Returns the longest time, in milliseconds, for which the window did not answer."""
    longest = 0.0
    while not done():
        began = time.perf_counter()
        root.tk.dooneevent(2) or time.sleep(0.002)  # 2 is "do not wait"
        longest = max(longest, time.perf_counter() - began)
    return 1000 * longest


def run_for(root: tk.Tk, seconds: float) -> float:
    end = time.perf_counter() + seconds
    return run_until(root, lambda: time.perf_counter() > end)


def latencies(root: tk.Tk, moves: str) -> tuple[float, float]:
    """The median and the 99th percentile, along these moves and back, with frames in between."""
    times = []
    for move in islice(cycle(moves + moves[::-1].translate(BACKWARDS)), PRESSES):
        times.append(tap(root, ARROWS[move]))
        run_for(root, 0.02)
    return statistics.median(times), statistics.quantiles(times, n=100)[-1]


def bare_canvas() -> tuple[float, float]:
    root = tk.Tk()
    canvas, picture = tk.Canvas(root, width=700, height=650), tk.PhotoImage(width=40, height=40)
    picture.put("grey", to=(0, 0, 40, 40))
    canvas.pack()
    item = canvas.create_image(300, 300, image=picture)
    root.bind("<Key>", lambda event: canvas.move(item, 30 if event.keysym == "Right" else -30, 0))
    root.update()
    root.focus_force()
    try:
        return latencies(root, "RRR")
    finally:
        root.destroy()


def playing(window: Window) -> tuple[float, float]:
    route = ratmaze_tk.shortest_route(window.app.document.maze)
    tap(window.root, "F7")
    run_until(window.root, lambda: window.app.mode.game)
    run_for(window.root, 0.3)  # the board is laid out afresh for a game
    result = latencies(window.root, route.moves[:-1][:300])
    assert len(window.app.mode.game.moves) == PRESSES
    return result


def crowded_level() -> Level:
    """41 × 61, with crumbs, keys and doors on the route, mud off it, and a walled-in cat."""
    maze = build(Recipe("backtracker", 41, 61, 1))
    route = list(ratmaze_tk.shortest_route(maze))
    on_route = {maze.index(cell) for cell in route}
    costs = bytes(
        1 + index % 9 * road * (index not in on_route) for index, road in enumerate(maze.cells)
    )
    things = map(Item, route[2::3], map(Thing, "abcABC********"))
    maze = replace(maze, cells=b"\1" + maze.cells[1:])
    return Level(maze, costs, items=(*things, Item((0, 0), Thing.CAT)))


def megabytes() -> tuple[float, float]:
    """The window's peak, and what it and its workers hold now. Linux only."""

    def read(pid: int | None, field: str) -> float:
        try:
            text = Path(f"/proc/{pid}/status").read_text()
            return int(text.split(field)[1].split()[0]) / 1024
        except (OSError, IndexError):  # the worker has just ended
            return 0

    pids = os.getpid(), *(worker.pid for worker in active_children())
    return read(os.getpid(), "VmHWM:"), sum(read(pid, "VmRSS:") for pid in pids)


def big_maze(window: Window, path: Path) -> bool:
    app, root, totals = window.app, window.root, [0.0]

    def until(condition: Callable[[], object]) -> float:
        return run_until(root, lambda: totals.append(megabytes()[1]) or condition())

    def stage(name: str, begin: Callable[[], object], done: Callable[[], object]) -> None:
        began = time.perf_counter()
        begin()
        stall = max(1000 * (time.perf_counter() - began), until(done))
        print(f"  {name:<18}{time.perf_counter() - began:6.2f} s, longest stall {stall:4.0f} ms")

    def is_idle() -> bool:
        return not any(task.busy for task in app.mode.tasks)

    def opened() -> bool:
        return app.document.path == path and is_idle()

    stage("open", partial(app.later, partial(opening.open_file, app, path)), opened)
    stage("shortest route", partial(tap, root, "F5"), lambda: app.mode.shortest)
    stage("count all routes", lambda: None, is_idle)
    zooms = [tap(root, "equal") for _ in range(20)]
    pans = [tap(root, key, 0x4) for key in ("Right", "Down", "Left", "Up") for _ in range(10)]
    print(f"  zoom: slowest step {max(zooms):.0f} ms; pan: slowest step {max(pans):.0f} ms")
    print(f"  memory: window {megabytes()[0]:.0f} MB, with its workers {max(totals):.0f} MB")
    return max(totals) < MOST_MB


def idle_cpu(root: tk.Tk, seconds: int = 3) -> float:
    run_for(root, 0.5)
    root.after(1000 * seconds, root.quit)
    began = time.process_time()
    root.mainloop()
    return 100 * (time.process_time() - began) / seconds


def main(arguments: list[str]) -> int:
    with tempfile.TemporaryDirectory() as folder:
        os.environ["RATMAZE_HOME"], path = folder, Path(folder, "big.maze")
        make = ["generate", "--style", "backtracker", "--size", "2001x2001", "--seed", "1", "-o"]
        subprocess.run([sys.executable, "-m", "ratmaze_tk", *make, path], check=True)
        results = {"bare Tk canvas": bare_canvas()}
        window = open_window(language="en")
        window.root.update()
        window.root.focus_force()
        print(f"Idle: {idle_cpu(window.root):.2f} % of a core")
        results["20 × 20"] = playing(window)
        room = ratmaze_tk.Maze(30, 30, b"\1" * 900, (0, 0), (29, 29))
        count = Job(partial(ratmaze_tk.count_routes, room, 60))
        results["20 × 20, counting"] = playing(window)
        list(count.take())
        assert not count.finished, "the count was meant to outlast the presses"
        count.cancel()
        run_until(window.root, lambda: not active_children())  # or its memory would be counted
        window.app.open(Document(crowded_level(), "Level"))
        results["41 × 61, with things"] = playing(window)
        print("A 2,001 × 2,001 maze:")
        met = big_maze(window, path)
        results["2,001 × 2,001"] = playing(window)
        window.app.close()
    print(f"\n{'Key to redrawn rat':<22}{'median':>10}{'99th':>10}{'to bare Tk':>12}")
    for name, (median, worst) in results.items():
        ratio = median / results["bare Tk canvas"][0]
        print(f"{name:<22}{median:7.1f} ms{worst:7.1f} ms{ratio:11.1f}×")
    return 0 if met and all(worst < FRAME_MS for _, worst in results.values()) else 1


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
