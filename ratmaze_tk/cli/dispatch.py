"""From the arguments to an exit code. A command is imported only when it is the one to run."""

from ratmaze_tk import i18n
from ratmaze_tk.cli import streams
from ratmaze_tk.cli.arguments import language_in, translated_argparse
from ratmaze_tk.cli.streams import Exit
from ratmaze_tk.model.errors import MazeError


def run(arguments: list[str]) -> int:
    streams.replace_missing()
    try:
        code = _run_command(arguments)
        streams.write("", flush=True)  # fail here, and not while Python shuts down
    except KeyboardInterrupt:
        return Exit.INTERRUPTED
    except streams.ReaderGoneError:
        return Exit.READER_GONE
    except (MazeError, MemoryError) as error:
        streams.tell(f"ratmaze: {streams.explained(error)}")
        return Exit.BAD_INPUT
    return code


def _run_command(arguments: list[str]) -> int:
    _speak(i18n.system_language())
    try:
        with translated_argparse():
            language, arguments = language_in(arguments)
            _speak(language or i18n.language())
            return _dispatch(arguments, language)
    except SystemExit as stop:  # how argparse ends, after the help or an error
        return int(stop.code or 0)


def _speak(language: str) -> None:
    i18n.set_language(language)
    streams.choose_encoding(language)


def _dispatch(arguments: list[str], language: str | None) -> int:
    match arguments:
        case ["solve", *rest]:
            from ratmaze_tk.cli import solve

            return solve.main(rest)
        case ["generate", *rest]:
            from ratmaze_tk.cli import generate

            return generate.main(rest)
        case ["convert", *rest]:
            from ratmaze_tk.cli import convert

            return convert.main(rest)
        case _:
            from ratmaze_tk.cli import open_window

            return open_window.main(arguments, language)
