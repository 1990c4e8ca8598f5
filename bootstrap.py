#!/usr/bin/env python3
"""Set up bleugui in .venv beside this script, and use it.

python3 bootstrap.py run [ARGS]          open the example, or pass ARGS to bleugui
python3 bootstrap.py test [PYTEST ARGS]  run the tests
python3 bootstrap.py lint                check style, types and layers
python3 bootstrap.py install EXTRA       add ja or ko (MeCab), or benchmark
"""

import hashlib
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path

# The whole file keeps to Python 3.6 syntax, or old versions would never reach this message.
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"bleugui needs Python 3.11 or newer, but {sys.executable} is {sys.version.split()[0]}.")

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
BIN = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON = str(BIN / ("python.exe" if os.name == "nt" else "python"))

COMMANDS = {"score", "check", "fix", "read", "report", "study", "setup-comet"}
VALUE_OPTIONS = {"--screenshot", "--tokenize", "--rules", "--lang", "--style", "--encoding", "--ref", "--src"}
VALUE_OPTIONS |= {"--sheet", "--separator", "--metrics", "--rank-by", "--comet-model"}
EXTRAS = ("ja", "ko", "benchmark")
INFO_OPTIONS = {"-h", "--help", "--version"}
LINTERS = ["ruff check .", "ruff format --check .", "mypy", "lint-imports"]

FONT = "a font"
# Package manager: its install command, and its package for a font.
MANAGERS = {
    "apt-get": ("install -y --no-install-recommends", "fonts-dejavu-core"),
    "dnf": ("install -y", "dejavu-sans-fonts"),
    "pacman": ("-S --needed --noconfirm", "ttf-dejavu"),
    "zypper": ("--non-interactive install", "dejavu-fonts"),
}
# Only the names that the rules in package_for() would get wrong.
APT_NAMES = {"libglib-2.0": "libglib2.0-0", "libgthread-2.0": "libglib2.0-0", "libz": "zlib1g"}
PACMAN_NAMES = {
    "libEGL": "libglvnd",
    "libGL": "libglvnd",
    "libX11-xcb": "libx11",
    "libdbus-1": "dbus",
    "libfontconfig": "fontconfig",
    "libfreetype": "freetype2",
    "libglib-2.0": "glib2",
    "libgthread-2.0": "glib2",
    "libwayland-client": "wayland",
    "libwayland-cursor": "wayland",
    "libxcb-cursor": "xcb-util-cursor",
    "libxcb-icccm": "xcb-util-wm",
    "libxcb-image": "xcb-util-image",
    "libxcb-keysyms": "xcb-util-keysyms",
    "libxcb-render-util": "xcb-util-renderutil",
    "libxcb-util": "xcb-util",
    "libz": "zlib",
    "libzstd": "zstd",
}


class SetupError(Exception):
    """A problem that the user can put right."""


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)


def succeeds(*command: str, env: Mapping[str, str] | None = None) -> bool:
    """Run a set-up step, leaving standard input and output to the program that follows."""
    return subprocess.call(command, stdin=subprocess.DEVNULL, stdout=sys.stderr, env=env) == 0


def output(*command: str) -> str:
    """What a command prints, or nothing if it cannot run or fails."""
    try:
        done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, env={**os.environ, "LC_ALL": "C"})
    except OSError:
        return ""
    return os.fsdecode(done.stdout) if done.returncode == 0 else ""


def split_arguments(args: Sequence[str]) -> tuple[set[str], list[str]]:
    """The names of the options, and the words that are neither an option nor its value."""
    options: set[str] = set()
    words: list[str] = []
    rest = iter(args)
    for arg in rest:
        if arg == "--":
            words.extend(rest)
        elif arg.startswith("-") and arg != "-":
            options.add(arg.partition("=")[0])
            if arg in VALUE_OPTIONS:
                next(rest, None)
        else:
            words.append(arg)
    return options, words


def with_example(args: Sequence[str]) -> list[str]:
    options, words = split_arguments(args)
    if words or options & {"--example", "--ref", "--src", *INFO_OPTIONS}:
        return list(args)
    return ["--example", *args]


def pytest_arguments(args: Sequence[str]) -> list[str]:
    """Anchor paths that exist from here, since pytest runs in the checkout."""
    anchored = []
    for index, arg in enumerate(args):
        path, colons, test = arg.partition("::")
        is_expression = index > 0 and args[index - 1] in {"-k", "-m"}
        is_path = path and not is_expression and os.path.lexists(path)
        anchored.append(f"{Path(path).absolute()}{colons}{test}" if is_path else arg)
    return anchored


def site_packages() -> Path | None:
    """Where the environment keeps its packages, or None if it does not work."""
    probe = (
        "import os, pip.__main__, sys, sysconfig\n"
        "assert sys.version_info >= (3, 11) and sys.prefix != sys.base_prefix\n"
        "sys.stdout.buffer.write(os.fsencode(sysconfig.get_path('platlib')))"
    )
    found = output(PYTHON, "-I", "-c", probe)
    return Path(found) if found else None


def create_environment() -> Path:
    # An activated .venv cannot rebuild itself with the interpreter that is about to be deleted.
    base = getattr(sys, "_base_executable", sys.executable)
    if not output(base, "-I", "-c", "import ensurepip, venv; print('ok')"):
        raise SetupError(
            "This Python lacks the venv or ensurepip module. On Debian and Ubuntu:\n"
            f"  sudo apt-get install python3.{sys.version_info.minor}-venv"
        )
    say(f"Creating {VENV}")
    site = site_packages() if succeeds(base, "-I", "-m", "venv", "--clear", str(VENV)) else None
    if site is None:
        raise SetupError(f"Could not create {VENV}. Check that its folder is writable and the disk not full.")
    return site


def prepare(dev: bool) -> Path:
    """Bring the environment up to date, and return its site-packages."""
    stamp = VENV / "bootstrap.json"
    try:
        last = dict(json.loads(stamp.read_bytes()))
    except (OSError, TypeError, ValueError):
        last = {}
    site = site_packages()
    # An environment holds absolute paths, so it does not survive a move.
    if site is None or last.get("root", str(ROOT)) != str(ROOT):
        site, last = create_environment(), {}

    def installed() -> set[str]:
        return {path.name for path in site.glob("*.dist-info")}

    digest = hashlib.sha256((ROOT / "pyproject.toml").read_bytes()).hexdigest()
    intact = set(last.get("packages", ())) <= installed()
    if intact and last.get("pyproject") == digest and (last.get("dev") or not dev):
        return site
    say("Installing bleugui and what it needs. The first time, this takes a minute or two.")
    target = f"{ROOT}[dev]" if dev else str(ROOT)
    if not succeeds(PYTHON, "-I", "-m", "pip", "install", "-q", "--disable-pip-version-check", "-e", target):
        raise SetupError("The installation failed; pip's reason is above. Run this again to resume.")
    # Written last, so that an interrupted installation is taken up again.
    stamp.write_text(json.dumps({"root": str(ROOT), "pyproject": digest, "dev": dev, "packages": sorted(installed())}))
    return site


def display_plugins(env: Mapping[str, str]) -> list[str]:
    """The platform plug-ins that Qt will try; one that loads is enough."""
    if env.get("QT_QPA_PLATFORM"):
        return [name.partition(":")[0] for name in env["QT_QPA_PLATFORM"].split(";") if name]
    return [name for name, key in [("wayland", "WAYLAND_DISPLAY"), ("xcb", "DISPLAY")] if env.get(key)]


def missing_libraries(files: Iterable[Path]) -> set[str]:
    listing = "".join(output("ldd", str(file)) for file in files)
    names = re.findall(r"^\s*(\S+) => not found", listing, re.MULTILINE)
    # Qt's own libraries come with the wheel, not from the system.
    return {name for name in names if not name.startswith("libQt6")}


def has_font() -> bool:
    if output("fc-list"):
        return True
    # Qt finds fonts without the fc-list program, which is packaged apart.
    home = os.environ.get("HOME", "")
    folders = ["/usr/share/fonts", "/usr/local/share/fonts", f"{home}/.local/share/fonts", f"{home}/.fonts"]
    # Unlike Path.rglob, os.walk passes over folders that cannot be read.
    names = (name for folder in folders for _, _, files in os.walk(folder) for name in files)
    return any(name.lower().endswith((".ttf", ".ttc", ".otf")) for name in names)


def qt_gaps(site: Path, plugins: Sequence[str]) -> tuple[set[str], bool]:
    """What Qt lacks, and whether it can start all the same."""
    qt = site / "PySide6" / "Qt"
    platforms = qt / "plugins" / "platforms"
    core = missing_libraries([qt / "lib" / "libQt6Widgets.so.6", platforms / "libqoffscreen.so"])
    displays = [missing_libraries(platforms.glob(f"libq{name}*.so")) for name in plugins]
    display = set().union(*displays) if all(displays) else set()
    return core | display | (set() if has_font() else {FONT}), not (core or display)


def package_for(missing: str, manager: str) -> str:
    if missing == FONT:
        return MANAGERS[manager][1]
    name, _, version = missing.partition(".so.")
    if manager == "apt-get":
        return APT_NAMES.get(name, name.lower() + ("-" if name[-1].isdigit() else "") + version)
    if manager == "pacman":
        return PACMAN_NAMES.get(name, "libxcb" if name.startswith("libxcb") else name.lower())
    # RPM packages can be asked for by a library that they provide.
    return f"{missing}()(64bit)"


def install_command(missing: Iterable[str], manager: str) -> list[str]:
    return [manager, *MANAGERS[manager][0].split(), *sorted({package_for(name, manager) for name in missing})]


def prepare_qt(site: Path, plugins: Sequence[str]) -> bool:
    """Install what Qt lacks as root, or else say how to. False if Qt cannot start."""
    if sys.platform != "linux":
        return True
    missing, usable = qt_gaps(site, plugins)
    manager = next(filter(shutil.which, MANAGERS), None)
    is_root = os.geteuid() == 0
    if missing and manager and is_root:
        say(f"Installing what Qt lacks: {', '.join(sorted(missing))}")
        if manager == "apt-get":
            # New machines have no package lists. One failing source need not stop the installation.
            succeeds(manager, "update", "-qq")
        succeeds(*install_command(missing, manager), env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})
        missing, usable = qt_gaps(site, plugins)
    if missing:
        say(f"For the window, Qt lacks: {', '.join(sorted(missing))}. To install:")
        for name in [manager] if manager else list(MANAGERS):
            say(f"  {'' if is_root else 'sudo '}{shlex.join(install_command(missing, name))}")
    return usable


def hand_over(*command: str) -> int:
    # Replacing this process passes signals on too. On Windows it would lose the exit status.
    if os.name == "posix":
        os.execv(command[0], command)
    return subprocess.call(command)


def run(args: Sequence[str]) -> int:
    site = prepare(dev=False)
    options, words = split_arguments(args)
    if words[:1] == ["report"] and any(arg.lower().endswith(".pdf") for arg in args):
        if not prepare_qt(site, []):
            return 1
    elif not (options & INFO_OPTIONS or COMMANDS.intersection(words[:1])):
        plugins = display_plugins(os.environ)
        # With no display and no picture to take, bleugui prints the scores, which needs no Qt.
        if not prepare_qt(site, plugins) and (plugins or "--screenshot" in options):
            return 1
    # -P keeps files in the user's directory from shadowing modules.
    return hand_over(PYTHON, "-P", "-m", "bleugui", *with_example(args))


def test(args: Sequence[str]) -> int:
    if not prepare_qt(prepare(dev=True), []):
        return 1
    args = pytest_arguments(args)
    os.chdir(ROOT)
    return hand_over(PYTHON, "-m", "pytest", *args)


def lint() -> int:
    prepare(dev=True)
    failed = []
    for line in LINTERS:
        say(f"$ {line}")
        tool, *args = line.split()
        if subprocess.call([str(BIN / tool), *args], cwd=ROOT):
            failed.append(line)
    if failed:
        say(f"Failed: {'; '.join(failed)}")
    return 1 if failed else 0


def install(extra: str) -> int:
    prepare(dev=False)
    return 0 if succeeds(PYTHON, "-I", "-m", "pip", "install", "-q", "-e", f"{ROOT}[{extra}]") else 1


def main(argv: list[str]) -> int:
    try:
        if argv[:1] == ["run"]:
            return run(argv[1:])
        if argv[:1] == ["test"]:
            return test(argv[1:])
        if argv == ["lint"]:
            return lint()
        if argv[:1] == ["install"] and len(argv) == 2 and argv[1] in EXTRAS:
            return install(argv[1])
    except (SetupError, OSError) as error:
        say(str(error))
        return 1
    except KeyboardInterrupt:
        return 130
    asked = argv in (["-h"], ["--help"])
    print(__doc__, end="", file=sys.stdout if asked else sys.stderr)
    return 0 if asked else 2


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
