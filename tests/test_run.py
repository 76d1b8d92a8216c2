"""run.py, with every command that it would start recorded instead."""

import os
import shutil

import pytest

import run


@pytest.fixture
def machine(tmp_path, monkeypatch):
    """Gives the commands run so far, and a list of words; a command that holds one of them fails."""
    commands, failing = [], []

    def succeeds(*command, quiet=False):
        commands.append(" ".join(map(str, command)).replace(str(tmp_path), ""))
        return not any(word in commands[-1] for word in failing)

    for name in ("requirements.txt", "requirements-test.txt", "pyproject.toml", "python"):
        (tmp_path / name).write_text(name)
    paths = {"ROOT": tmp_path, "VENV": tmp_path, "PYTHON": tmp_path / "python", "PROGRAMS": tmp_path}
    for name, value in (paths | {"succeeds": succeeds}).items():
        monkeypatch.setattr(run, name, value)
    return commands, failing


def installs(commands):
    return sum("pip install" in command for command in commands)


def test_it_installs_once_and_again_when_the_pins_change(machine):
    commands, _ = machine
    run.install("requirements.txt", "requirements-test.txt")
    run.install("requirements.txt")
    assert installs(commands) == 1
    (run.ROOT / "requirements.txt").write_text("newer")
    run.install("requirements.txt")
    assert installs(commands) == 2


def test_a_failed_install_is_tried_again(machine):
    commands, failing = machine
    failing.append("pip install")
    with pytest.raises(SystemExit, match="install failed"):
        run.install("requirements.txt")
    failing.clear()
    run.install("requirements.txt")
    assert installs(commands) == 2


def test_one_failing_check_fails_the_run_but_hides_no_other(machine, capsys):
    commands, failing = machine
    failing.append("mypy")
    assert run.test([]) == 1
    assert "-m pytest" in commands[-1]
    assert "Failed: mypy\n" in capsys.readouterr().out


@pytest.mark.parametrize("user", [0, 1000])
def test_only_root_falls_back_on_the_system_chromium(machine, monkeypatch, user):
    commands, failing = machine
    failing.append("playwright")
    monkeypatch.setattr(shutil, "which", lambda name: name == "apt-get")
    monkeypatch.setattr(os, "geteuid", lambda: user, raising=False)
    if user:
        with pytest.raises(SystemExit, match="need Chromium"):
            run.install_browser()
    else:
        run.install_browser()
    assert (commands[-1] == "apt-get install --yes chromium") == (user == 0)
