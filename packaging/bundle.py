"""What build.spec puts into the program besides its Python code."""

import subprocess
import sys
import tempfile
import zipfile
from importlib.machinery import EXTENSION_SUFFIXES
from pathlib import Path

from ratmaze_tk.render import sprites
from ratmaze_tk.version import VERSION

ROOT = Path(__file__).resolve().parent.parent
ICON_SIZES = (256, 64, 48, 40, 32, 24, 20, 16)
ENGLISH, CHINESE, UNICODE = 0x409, 0x804, 1200


def data_files():
    """Pairs of a file here and its folder in the bundle, laid out as in the wheel."""
    catalogues = [(file, file.parent.relative_to(ROOT)) for file in ROOT.glob("ratmaze_tk/**/*.mo")]
    mazes = [
        (file, "ratmaze_tk" / file.parent.relative_to(ROOT))
        for file in ROOT.glob("mazes/**/*.maze")
    ]
    return [(str(file), str(folder)) for file, folder in sorted(catalogues + mazes)]


def compile_c_modules():
    """Put each C module beside its source, where PyInstaller looks, unless it is there already."""
    if not _uncompiled():
        return
    with tempfile.TemporaryDirectory() as folder:
        pip = [sys.executable, "-m", "pip", "wheel", "--quiet", "--no-deps"]
        subprocess.run([*pip, "--wheel-dir", folder, ROOT], check=False)
        for file in Path(folder).glob("*.whl"):
            with zipfile.ZipFile(file) as wheel:
                names = [name for name in wheel.namelist() if name.endswith((".so", ".pyd"))]
                wheel.extractall(ROOT, names)
    for source in _uncompiled():
        print(f"WARNING: {source.name} cannot be compiled, so its slow Python twin will be used.")


def _uncompiled():
    def is_compiled(source):
        modules = (source.with_suffix(suffix) for suffix in EXTENSION_SUFFIXES)
        return any(m.exists() and m.stat().st_mtime >= source.stat().st_mtime for m in modules)

    return [source for source in ROOT.glob("ratmaze_tk/**/*.c") if not is_compiled(source)]


def windows_resources(name, scratch):
    """What Explorer reads from an .exe, as arguments for PyInstaller's EXE."""
    icon = scratch / "RatMaze.ico"
    largest, *others = map(sprites.icon, ICON_SIZES)  # each drawn at its size, to stay sharp
    largest.save(icon, sizes=[(size, size) for size in ICON_SIZES], append_images=others)
    manifest = ROOT / "packaging" / "windows.manifest"
    return {"icon": str(icon), "version": _version_resource(name), "manifest": str(manifest)}


def _version_resource(name):
    from PyInstaller.utils.win32 import versioninfo as info

    licence = (ROOT / "LICENSE").read_text(encoding="utf-8").splitlines()

    def table(language, title):
        fields = {
            "FileDescription": title,
            "FileVersion": VERSION,
            "InternalName": name,
            "LegalCopyright": next(line for line in licence if line.startswith("Copyright")),
            "OriginalFilename": f"{name}.exe",
            "ProductName": title,
            "ProductVersion": VERSION,
        }
        entries = [info.StringStruct(*field) for field in fields.items()]
        return info.StringTable(f"{language:04X}{UNICODE:04X}", entries)

    numbers = (*map(int, VERSION.split(".")), 0)
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([table(ENGLISH, "Rat Maze"), table(CHINESE, "老鼠迷宫")]),
            info.VarFileInfo([info.VarStruct("Translation", [ENGLISH, UNICODE, CHINESE, UNICODE])]),
        ],
    )
