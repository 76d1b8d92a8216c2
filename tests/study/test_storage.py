import io
import json
import multiprocessing
import random
import time
import zipfile
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.fuzz_projects import fuzz
from pcu_core import InputError, Project
from pcu_core.learn.classifiers import CLASSIFIERS
from pcu_core.learn.clusterers import TrialPlan
from pcu_core.study import archive, storage
from pcu_core.study.intervals import interval_rows
from pcu_core.study.model import ModelSettings
from pcu_core.study.review import Edit, Review
from pcu_core.study.storage import load_model, load_project, project_bytes
from pcu_core.study.workspace import ChangedElsewhere, Workspace
from tests.planted import planted_field, planted_well


@pytest.fixture(scope="module")
def project():
    start = Project.from_wells(planted_field(), "PAY", blind=["W-3"]).propose()
    picked = start.keep(start.suggestion().trial, start.suggestion().kept)
    branched = picked.change(paths=picked.paths.branched(1, "Other")).propose().predict("guided")
    return branched.change(review=Review(0.4, 1.0, 0.5, "m", (Edit("W-3", "reject", 1239, 1247, "tight"),)))


def intervals(project):
    return json.dumps(
        [interval_rows(result, ["pred", "semi", "full", "reviewed"]) for result in project.results.values()]
    )


def rewritten(data, **members):
    stream = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as old, zipfile.ZipFile(stream, "w") as new:
        for name in old.namelist():
            change = members.get(name.split(".")[0].replace("/", "_"), lambda content: content)
            new.writestr(name, change(old.read(name)))
    return "mailed.pcu", stream.getvalue()


def test_a_project_opens_whole(project):
    opened = load_project(("a.pcu", project_bytes(project)))
    assert intervals(opened) == intervals(project)
    assert (opened.setup, opened.review, opened.paths.hand_picked) == (project.setup, project.review, 1)
    assert all(np.array_equal(a.labels, b.labels) for a, b in zip(opened.trials, project.trials, strict=True))
    assert opened.propose() is opened
    assert opened.change(name="Renamed").model is opened.model


@pytest.mark.parametrize("name", CLASSIFIERS)
def test_a_stored_model_predicts_new_wells_as_before(project, name, tmp_path):
    trained = project.change(settings=ModelSettings("paper", name, name)).train()
    trained.save(tmp_path / "m.pcu")
    new = planted_well("New", 7)
    assert np.array_equal(
        load_model(tmp_path / "m.pcu")[0].predict(new).probability, trained.model.predict(new).probability
    )


def test_a_newer_format_is_refused(project):
    with pytest.raises(InputError, match=r"mailed\.pcu: was saved by a newer"):
        load_project(rewritten(project_bytes(project), manifest=lambda _: b'{"format": 2}'))


def test_a_pickled_array_is_refused_and_not_run(project, tmp_path):
    class Trap:
        def __reduce__(self):
            return open, (str(tmp_path / "ran"), "w")

    stream = io.BytesIO()
    np.save(stream, np.array([Trap()], object))
    with pytest.raises(InputError, match="damaged"):
        load_project(rewritten(project_bytes(project), arrays_0=lambda _: stream.getvalue()))
    assert not (tmp_path / "ran").exists()


def test_one_flipped_bit_in_an_array_is_noticed(project, tmp_path):
    project.save(tmp_path / "a.pcu")
    data = bytearray((tmp_path / "a.pcu").read_bytes())
    data[data.index(project.field.wells[0].values("GR")[:4].tobytes())] ^= 1
    with pytest.raises(InputError, match="damaged"):
        load_project(("a.pcu", bytes(data)))


def test_a_project_past_the_limit_is_neither_opened_nor_saved(project, monkeypatch, tmp_path):
    project.save(tmp_path / "a.pcu")
    saved = (tmp_path / "a.pcu").read_bytes()
    monkeypatch.setattr(archive, "MAX_UNPACKED_BYTES", 10_000)
    with pytest.raises(InputError, match="unpacks to more than"):
        load_project(tmp_path / "a.pcu")
    with pytest.raises(InputError, match="could not be opened again"):
        project.save(tmp_path / "a.pcu")
    assert (tmp_path / "a.pcu").read_bytes() == saved


def test_two_tabs_do_not_overwrite_each_other(project, tmp_path):
    workspace, key = Workspace(tmp_path), Workspace.new_key()
    first = workspace.save(key, project, None)
    workspace.save(key, project.change(name="Tab one"), first)
    with pytest.raises(ChangedElsewhere):
        workspace.save(key, project.change(name="Tab two"), first)
    assert [listing.name for listing in workspace.recent()] == ["Tab one"]


@pytest.fixture
def all_projects_are_large(monkeypatch):
    monkeypatch.setattr(storage, "LARGE_PROJECT_BYTES", 0)


def test_a_large_projects_small_changes_are_saved_beside_it(project, tmp_path, all_projects_are_large):
    workspace, key = Workspace(tmp_path), Workspace.new_key()
    whole, changes = tmp_path / f"{key}.pcu", tmp_path / f"{key}.pcu.changes"
    saved, before = workspace.save(key, project, None), whole.read_bytes()
    changed = project.change(name="Later", review=Review(0.9), plans=(TrialPlan("KMeans", {"n_clusters": 2}),))
    saved = workspace.save(key, changed.propose(), saved)
    assert whole.read_bytes() == before
    assert any(name.endswith(".npy") for name in zipfile.ZipFile(changes).namelist())
    assert changes.stat().st_size < len(before) / 5
    assert [listing.name for listing in workspace.recent()] == ["Later"]
    assert intervals(Project.open(whole)) == intervals(changed) != intervals(project)
    assert load_model(whole)[1] == changed.review

    opened, reopened = workspace.open(key)
    assert reopened.revision == saved.revision
    workspace.save(key, opened.change(name="Again"), reopened)
    assert whole.read_bytes() == before
    assert np.array_equal(workspace.open(key)[0].trials[0].labels, changed.propose().trials[0].labels)
    with pytest.raises(ChangedElsewhere):
        workspace.save(key, project, saved)


def test_a_removed_well_leaves_the_disk_and_old_changes_do_not_return(project, tmp_path, all_projects_are_large):
    workspace, key = Workspace(tmp_path), Workspace.new_key()
    saved = workspace.save(key, project.change(name="Later"), workspace.save(key, project, None))
    changes = tmp_path / f"{key}.pcu.changes"
    left_behind = changes.read_bytes()
    workspace.save(key, project.change(field=project.field.without(["W-3"])), saved)
    logs = project.field.well("W-3").values("GR")[:4].tobytes()
    assert not any(logs in file.read_bytes() for file in tmp_path.iterdir())
    changes.write_bytes(left_behind)
    assert "W-3" not in workspace.open(key)[0].field.names


def test_a_link_cannot_name_another_file(tmp_path):
    with pytest.raises(InputError, match="not a project link"):
        Workspace(tmp_path).open("../secret")


def save_for_ever(workspace, key, project):
    """Whole and as changes, by turns."""
    _, saved = workspace.open(key)
    while True:
        saved = workspace.save(key, project, replace(saved, field=None))
        saved = workspace.save(key, project, saved)


@pytest.mark.skipif("fork" not in multiprocessing.get_all_start_methods(), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_fifty_kills_during_a_save_leave_a_project_that_opens(project, tmp_path, all_projects_are_large):
    workspace, key, rng = Workspace(tmp_path), Workspace.new_key(), random.Random(0)
    workspace.save(key, project, None)
    expected, killed_mid_save = intervals(project), 0
    for _ in range(500):
        saver = multiprocessing.get_context("fork").Process(target=save_for_ever, args=(workspace, key, project))
        stale = set(tmp_path.glob(".*.draft"))
        saver.start()
        while saver.is_alive() and not set(tmp_path.glob(".*.draft")) - stale:
            time.sleep(0.0005)
        time.sleep(rng.uniform(0, 0.01))
        saver.kill()
        saver.join()
        killed_mid_save += bool(set(tmp_path.glob(".*.draft")) - stale)
        assert intervals(workspace.open(key)[0]) == expected
        if killed_mid_save == 50:
            break
    assert killed_mid_save == 50
    workspace.delete(key)
    assert [path for path in tmp_path.iterdir() if path.suffix != ".lock"] == []


def test_mutated_project_files_open_or_are_refused():
    outcomes, _ = fuzz(150)
    assert set(outcomes) == {"opened", "refused"}
