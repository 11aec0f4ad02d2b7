"""The import dialog, driven by the mouse."""

import io

from PIL import Image

from ratmaze_tk.controller.opening import open_file
from tests.boards import board


def drag(widget, first, last):
    widget.event_generate("<Button-1>", x=round(first[0]), y=round(first[1]))
    for event in ("<B1-Motion>", "<ButtonRelease-1>"):
        widget.event_generate(event, x=round(last[0]), y=round(last[1]))


def click_cell(dialog, row, col):
    point = dialog.maze.to_pane(col + 0.5, row + 0.5)
    drag(dialog.maze, point, point)


def test_lines_a_role_and_the_ends_are_chosen_in_a_text(launch, tmp_path):
    (path := tmp_path / "two.txt").write_text("S.#\n..G\n\nS.o.\n#..G\n")

    def answer(dialog):
        dialog.update()
        drag(dialog.text.box, *(dialog.text.box.bbox(f"{line}.1") for line in (5, 4)))
        box = dialog.role_boxes["o"]
        box.set("Wall")
        box.event_generate("<<ComboboxSelected>>")
        click_cell(dialog, 0, 3)
        click_cell(dialog, 0, 1)
        dialog.buttons[0].invoke()

    ui = launch(path)
    ui.wait(lambda: ui.maze == board("S.#/..G"))
    ui.answers.append(answer)
    ui.choose("File", "Change how it was read…")
    assert ui.maze == board(".G#S/#...")


def test_a_part_and_a_size_are_chosen_in_a_picture(launch, tmp_path):
    maze = board("S.#./..../#..G")
    picture = Image.effect_noise((200, 150), 60).convert("RGB")
    cells = Image.frombytes("L", (4, 3), maze.cells).point(lambda road: 255 * road)
    picture.paste(cells.resize((80, 60), Image.Resampling.NEAREST), (100, 40))
    picture.save(file := io.BytesIO(), "PNG")
    (path := tmp_path / "shot.png").write_bytes(file.getvalue())

    def answer(dialog):
        ui.wait(lambda: dialog.form.shown.picture)
        dialog.update()
        drag(dialog.picture, dialog.picture.to_pane(100, 40), dialog.picture.to_pane(180, 100))
        for box, number in zip(dialog.pair, (3, 4), strict=True):
            box.set(number - 1)
            box.event_generate("<<Increment>>")
        ui.wait(lambda: dialog.form.reading)
        dialog.buttons[0].invoke()

    ui = launch()
    ui.answers.extend([lambda dialog: dialog.buttons[0].invoke(), answer])
    ui.app.later(lambda: open_file(ui.app, path))
    ui.wait(lambda: ui.maze == maze or ui.errors)
    assert ui.maze == maze
