"""Play or test Rat Maze from a checkout. The first run sets up all that it needs.

python3 packaging/run.py [ARGUMENTS for ratmaze]
python3 packaging/run.py test [ARGUMENTS for pytest]
"""

import hashlib
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")


def main(arguments):
    if sys.version_info < (3, 10):  # noqa: UP036 (this file is what an old Python meets first)
        give_up(f"Python 3.10 or later is needed, and this is {sys.version.split()[0]}.")
    if arguments[:1] != ["test"]:
        install(".")
        return hand_over([PROGRAMS / "ratmaze", *arguments])
    require("tkinter", "install python3-tk on Linux, or tick 'tcl/tk' in the Windows installer")
    provide_display()
    install(".[test]")
    os.chdir(ROOT)
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # the tests start many processes
    return hand_over([PROGRAMS / "python", "-m", "pytest", *parallel_options(), *arguments[1:]])


def install(target):
    """Install the checkout into .venv, unless nothing has changed since the last time."""
    python, inputs = f"{sys.version} {ROOT}", digest_of_build_inputs()
    if recall("python") != python:
        require("ensurepip", "install python3-venv")
        say(f"Making a virtual environment in {VENV} ...")
        attempt([sys.executable, "-m", "venv", "--clear", VENV], f"{VENV} cannot be made")
        remember("python", python)
    if inputs not in (recall(target), recall(".[test]")):
        say("Installing Rat Maze and its packages there ...")
        pip = [PROGRAMS / "python", "-m", "pip", "install", "--disable-pip-version-check"]
        command = [*pip, "--prefer-binary", "--editable", target]
        attempt(command, "The packages cannot be installed; is the network up?")
        remember(target, inputs)


def digest_of_build_inputs():
    """Python files are used where they lie. Only a change in these calls for a new install."""
    files = [
        ROOT / "pyproject.toml",
        ROOT / "setup.cfg",
        *sorted(ROOT.glob("ratmaze_tk/**/*.[ch]")),
    ]
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()


def recall(name):
    stamp = VENV / f"made-for {name}.txt"
    return stamp.read_bytes().decode("unicode_escape") if stamp.is_file() else None


def remember(name, text):
    (VENV / f"made-for {name}.txt").write_bytes(text.encode("unicode_escape"))


def provide_display():
    """Where there is no screen, the window tests start Xvfb."""
    if sys.platform != "linux" or os.environ.get("DISPLAY") or shutil.which("Xvfb"):
        return
    advice = "There is no display, so the window tests need Xvfb: have the xvfb package installed"
    sudo = [] if os.geteuid() == 0 else ["sudo"]
    if not all(map(shutil.which, [*sudo, "apt-get"])):
        give_up(f"{advice}.")
    say("Installing Xvfb, a display for the window tests ...")
    apt = [*sudo, "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "--yes"]
    attempt([*apt, "update"], advice)
    attempt([*apt, "install", "--no-install-recommends", "xvfb"], advice)


def parallel_options():
    """Tests may run side by side only if each process can have a screen to itself."""
    if sys.platform != "linux" or not shutil.which("Xvfb"):
        return []
    return ["--numprocesses=auto", "--maxprocesses=4", "--dist=worksteal"]


def require(module, advice):
    try:
        __import__(module)
    except ImportError:
        give_up(f"This Python lacks {module}: {advice}.")


def attempt(command, trouble):
    """Run a set-up step in silence. If it fails, its own last words are usually the cause."""
    done = subprocess.run(
        command, cwd=ROOT, stdin=subprocess.DEVNULL, capture_output=True, errors="replace"
    )
    if done.returncode:
        lines = (done.stderr.strip() or done.stdout.strip()).splitlines()
        errors = [line for line in lines if line.lower().startswith("error")] or lines[-1:]
        give_up(f"{trouble} ({' '.join(errors)})")


def hand_over(command):
    """From here on, Ctrl+C, the streams and the exit code are the command's."""
    if os.name != "nt":
        os.execv(command[0], command)
    signal.signal(signal.SIGINT, lambda *_: None)
    return subprocess.call(command)


def say(text):
    print(text, file=sys.stderr, flush=True)


def give_up(text):
    say(text)
    sys.exit(2)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
