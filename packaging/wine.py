"""A private Windows on Linux: a Wine prefix, and a Windows Python to run in one."""

import os
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PYTHON, TK = "3.12.14", "8.6.13"
COMPILER = "x86_64-w64-mingw32-gcc"
CHINESE_FONT = "WenQuanYi Micro Hei"
WINDOWS_FONTS = ("MS Shell Dlg", "MS Shell Dlg 2", "Tahoma", "Segoe UI", "Microsoft YaHei UI")


def windows_path(path):
    return "Z:" + str(Path(path).resolve()).replace("/", "\\")


class Wine:
    """A prefix of its own in `folder`. Leaving the `with` block ends every process in it."""

    def __init__(self, folder, display=""):
        self.folder = folder
        self.environment = {
            **{name: value for name, value in os.environ.items() if not name.startswith("WINE")},
            "DISPLAY": display,
            "LC_ALL": "C.UTF-8",
            "WINEDEBUG": "-all",
            # No offers to install .NET or a browser, and no debugger for a crash to wait on.
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
            "WINEPREFIX": str(folder),
        }

    def __enter__(self):
        self.folder.mkdir(parents=True, exist_ok=True)
        try:
            self._boot()
            fonts = "".join(f'"{font}"="{CHINESE_FONT}"\n' for font in WINDOWS_FONTS)
            key = r"HKEY_LOCAL_MACHINE\Software\Microsoft\Windows NT\CurrentVersion\FontSubstitutes"
            self.configure(key, fonts)  # or the menus show boxes for Chinese
        except BaseException:
            self._shut_down()
            raise
        return self

    def __exit__(self, *_):
        self._shut_down()

    def configure(self, key, values):
        """Change the registry, and restart for the change to count."""
        script = self.folder / "change.reg"
        script.write_text(f"REGEDIT4\n\n[{key}]\n{values}\n", encoding="ascii")
        self.run("regedit", "/S", windows_path(script))
        self._shut_down()
        self._boot()

    def run(self, *command, cwd=None, **environment):
        """Run a program to its end and pass on its output. Raises if it fails."""
        with subprocess.Popen(
            ["wine", *map(str, command)],
            cwd=cwd,
            env=self.environment | environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,  # a Windows Python cannot write straight to a Linux file
            stderr=subprocess.STDOUT,
        ) as process:
            try:
                while output := process.stdout.read1():
                    sys.stdout.buffer.write(output)
                    sys.stdout.flush()
            except BaseException:
                process.kill()
                raise
        if process.returncode:
            raise subprocess.CalledProcessError(process.returncode, process.args)

    def _boot(self):
        """Start Wine's services now, or they would inherit some program's pipe and hold it open."""
        self._quietly("wineserver", "--persistent=600").check_returncode()
        self._quietly("wine", "wineboot").check_returncode()

    def _shut_down(self):
        self._quietly("wineserver", "--kill")
        self._quietly("wineserver", "--wait")

    def _quietly(self, *command):
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.DEVNULL)
        return subprocess.run(command, env=self.environment, timeout=600, **streams)


class WindowsPython:
    """The pinned Python with the pinned packages, and a copy of the source compiled for it."""

    def __init__(self, wine, folder):
        self.wine, self.home, self.source = wine, folder / "python", folder / "source"
        packages = [f"python={PYTHON}", f"tk={TK}"]
        create = ["micromamba", "create", "--yes", "--quiet", "--prefix", self.home]
        channel = ["--platform", "win-64", "--override-channels", "--channel", "conda-forge"]
        subprocess.run([*create, *channel, *packages], check=True)
        shutil.rmtree(self.home / "lib")  # Linux's place for pip, which would hide Lib from Wine
        (self.home / "DLLs" / "_wmi.pyd").unlink()  # it crashes Wine 8, and is optional
        self.install("--no-deps", "--requirement", ROOT / "packaging" / "requirements-exe.txt")
        copy_source(self.source)
        for file in self.source.glob("ratmaze_tk/**/*.c"):
            self._compile(file)

    def install(self, *arguments):
        pip = [sys.executable, "-m", "pip", "install", "--quiet", "--no-compile"]
        platform = ["--platform", "win_amd64", "--python-version", PYTHON, "--only-binary=:all:"]
        target = ["--ignore-requires-python", "--target", self.home / "Lib" / "site-packages"]
        subprocess.run([*pip, *platform, *target, *arguments], check=True)

    def run(self, *arguments, **environment):
        path = ";".join(map(windows_path, (self.home, self.home / "Library" / "bin")))
        python = windows_path(self.home / "python.exe")
        self.wine.run(python, *arguments, cwd=self.source, WINEPATH=path, **environment)

    def _compile(self, file):
        library = next(self.home.glob("python3??.dll"))
        options = ["-O2", "-s", "-shared", "-static-libgcc", f"-I{self.home / 'include'}"]
        output = file.with_suffix(".pyd")
        subprocess.run([COMPILER, *options, file, library, "-o", output], check=True)


@contextmanager
def windows_python(folder, display=""):
    with Wine(folder / "prefix", display) as wine:
        yield WindowsPython(wine, folder)


def copy_source(target):
    """The checkout without anything built in it, or any hidden folder."""
    built = shutil.ignore_patterns(
        ".*", "build", "dist", "*.egg-info", "__pycache__", "*.so", "*.pyd"
    )
    return shutil.copytree(ROOT, target, ignore=built)
