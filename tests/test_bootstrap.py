"""The decisions of bootstrap.py. Nothing here installs anything."""

import ast
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

import bootstrap

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="Qt's wheels are complete elsewhere")


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """A checkout whose set-up steps are recorded instead of run."""
    site = tmp_path / ".venv" / "site"
    state = SimpleNamespace(site=site, steps=[], fails=False, launched=None)

    def succeeds(*command, env=None):
        state.steps.append(command)
        if "venv" in command:
            site.mkdir(parents=True, exist_ok=True)
        elif "pip" in command and not state.fails:
            (site / "numpy-2.0.dist-info").touch()
        return "venv" in command or not state.fails

    def hand_over(*command):
        state.launched = command
        return 7

    (tmp_path / "pyproject.toml").write_text("one")
    monkeypatch.setattr(bootstrap, "ROOT", tmp_path)
    monkeypatch.setattr(bootstrap, "VENV", site.parent)
    monkeypatch.setattr(bootstrap, "succeeds", succeeds)
    monkeypatch.setattr(bootstrap, "hand_over", hand_over)
    monkeypatch.setattr(bootstrap, "output", lambda *command: "ok")
    monkeypatch.setattr(bootstrap, "site_packages", lambda: site if site.exists() else None)
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    return state


@pytest.fixture
def lacks_egl(machine, monkeypatch):
    monkeypatch.setattr(bootstrap, "output", lambda *command: "\tlibEGL.so.1 => not found\n")
    monkeypatch.setattr(bootstrap.shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: 1000)
    return machine


def steps_taken(machine, dev=False):
    machine.steps.clear()
    bootstrap.prepare(dev)
    return [step[step.index("-m") + 1] for step in machine.steps]


@pytest.mark.parametrize(
    "line", ["", "--lowercase", "--screenshot x.png", "--screenshot=x.png --lang de", "--style check"]
)
def test_window_options_alone_open_the_example(line):
    assert bootstrap.with_example(line.split()) == ["--example", *line.split()]


@pytest.mark.parametrize(
    "line",
    [
        "score",
        "a.txt",
        "--lowercase a.txt",
        "--ref r",
        "--src=s",
        "--example en-de",
        "-h",
        "--version",
        "-- -a",
    ],
)
def test_other_arguments_pass_unchanged(line):
    assert bootstrap.with_example(line.split()) == line.split()


def test_pytest_paths_keep_their_meaning(tmp_path, monkeypatch):
    (tmp_path / "here").touch()
    monkeypatch.chdir(tmp_path)
    args = bootstrap.pytest_arguments(["here::test_a", "-k", "here", "tests/other.py"])
    assert args == [f"{Path.cwd() / 'here'}::test_a", "-k", "here", "tests/other.py"]


def test_installs_only_when_something_changed(machine):
    assert steps_taken(machine) == ["venv", "pip"]
    assert steps_taken(machine) == []
    assert steps_taken(machine, dev=True) == ["pip"]
    assert machine.steps[0][-1].endswith("[dev]")
    assert steps_taken(machine) == steps_taken(machine, dev=True) == []
    (bootstrap.ROOT / "pyproject.toml").write_text("two")
    assert steps_taken(machine) == ["pip"]
    (machine.site / "numpy-2.0.dist-info").unlink()
    assert steps_taken(machine) == ["pip"]


@pytest.mark.parametrize(("stamp", "steps"), [('{"ro', ["pip"]), ('{"root": "moved"}', ["venv", "pip"])])
def test_damaged_or_moved_environment_is_repaired(machine, stamp, steps):
    steps_taken(machine)
    (bootstrap.VENV / "bootstrap.json").write_text(stamp)
    assert steps_taken(machine) == steps


def test_failed_installation_is_resumed(machine, capsys):
    machine.fails = True
    assert bootstrap.main(["run"]) == 1
    assert capsys.readouterr().out == ""
    machine.fails = False
    assert steps_taken(machine) == ["pip"]


def test_missing_venv_module_names_the_package(machine, monkeypatch, capsys):
    monkeypatch.setattr(bootstrap, "output", lambda *command: "")
    assert bootstrap.main(["run"]) == 1
    assert f"python3.{sys.version_info.minor}-venv" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("env", "plugins"),
    [
        ({}, []),
        ({"DISPLAY": ":0"}, ["xcb"]),
        ({"DISPLAY": ":0", "WAYLAND_DISPLAY": "w"}, ["wayland", "xcb"]),
        ({"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen:configfile=a"}, ["offscreen"]),
    ],
)
def test_display_plugins(env, plugins):
    assert bootstrap.display_plugins(env) == plugins


@pytest.mark.parametrize(
    ("manager", "packages"),
    [
        ("apt-get", "fonts-dejavu-core libdbus-1-3 libegl1 libxcb-cursor0"),
        ("pacman", "dbus libglvnd ttf-dejavu xcb-util-cursor"),
        ("dnf", "libEGL.so.1()(64bit) libdbus-1.so.3()(64bit) libxcb-cursor.so.0()(64bit)"),
    ],
)
def test_package_names(manager, packages):
    missing = ["libEGL.so.1", "libdbus-1.so.3", "libxcb-cursor.so.0", bootstrap.FONT]
    assert " ".join(bootstrap.install_command(missing, manager)).endswith(packages)


@linux_only
@pytest.mark.parametrize(("line", "status"), [("--screenshot x.png", 1), ("", 7), ("score a", 7), ("-h", 7)])
def test_missing_library_stops_only_the_window(lacks_egl, line, status):
    assert bootstrap.main(["run", *line.split()]) == status


@linux_only
def test_user_is_told_and_root_installs(lacks_egl, monkeypatch, capsys):
    line = "apt-get install -y --no-install-recommends libegl1"
    assert not bootstrap.prepare_qt(lacks_egl.site, [])
    assert f"sudo {line}\n" in capsys.readouterr().err
    assert lacks_egl.steps == []
    monkeypatch.setattr(os, "geteuid", lambda: 0)
    bootstrap.prepare_qt(lacks_egl.site, [])
    assert lacks_egl.steps[-1] == tuple(line.split())


@pytest.mark.parametrize(("argv", "status"), [([], 2), (["walk"], 2), (["--help"], 0)])
def test_usage(argv, status, capsys):
    assert bootstrap.main(argv) == status
    assert "bootstrap.py run" in "".join(capsys.readouterr())


def test_old_pythons_can_parse_it_to_reach_the_version_message():
    ast.parse(Path(bootstrap.__file__).read_bytes(), feature_version=(3, 6))
