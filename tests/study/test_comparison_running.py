"""A comparison in the background: sharing, slow and failing methods, stopping, and staleness."""

import time
from dataclasses import replace
from threading import Event

import pytest

from pcu_core import Project
from pcu_core.study.comparison import fitting, running
from pcu_core.study.comparison.contenders import named_methods
from pcu_core.study.comparison.folds import plan_folds
from pcu_core.study.comparison.running import Comparison
from pcu_core.study.comparison.shared_work import SharedWork
from tests.planted import planted_field, planted_well


@pytest.fixture(scope="module")
def project():
    return Project.from_wells(planted_field(), "PAY")


@pytest.fixture
def held_up(monkeypatch):
    """Resampling notes its calls, and waits for the gate to open."""
    gate, calls, resample = Event(), [], fitting.resample

    def waiting(name, *arguments):
        calls.append(name)
        gate.wait(60)
        return resample(name, *arguments)

    monkeypatch.setattr(fitting, "resample", waiting)
    yield gate, calls
    gate.set()


def until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def started(project, *names, **options):
    return Comparison(plan_folds(project, "each"), **options).run(named_methods(project, names))


def test_slow_methods_let_the_rest_pass_and_resample_once_a_fold(project, held_up, monkeypatch):
    monkeypatch.setattr(running, "SLOW_SECONDS", 0.05)
    gate, calls = held_up
    comparison = started(project, "SMOTE+KNN", "SMOTE+SVC", "Tomek links+KNN", "KNN", "cutoffs")
    until(lambda: len(comparison.outcomes) == 2)
    assert [each.name for each in comparison.outcomes] == ["KNN", "Cut-offs"]
    gate.set()
    assert len(comparison.wait().outcomes) == 5
    assert sorted(calls) == ["SMOTE"] * 3 + ["Tomek links"] * 3


def test_a_failing_method_is_reported_and_the_rest_finish(project):
    smote, knn = started(project, "SMOTE+KNN", "SMOTE.k_neighbors=100", "KNN").wait().outcomes
    assert "n_neighbors" in smote.failure
    assert knn.mean("F1") == 1


@pytest.mark.parametrize("how", ["stop", "leave"])
def test_work_ends_when_it_is_stopped_or_unwatched_and_can_carry_on(project, held_up, how):
    (gate, calls), left = held_up, Event()
    comparison = started(project, "SMOTE+KNN", watched=lambda: not left.is_set())
    until(lambda: calls)
    (comparison.stop if how == "stop" else left.set)()
    until(lambda: comparison.stopped)
    gate.set()
    assert (comparison.wait().outcomes, calls) == ([], ["SMOTE"])
    left.clear()
    assert len(comparison.run(comparison.wanted).wait().outcomes) == 1


def test_only_a_changed_method_is_run_again(project):
    comparison = started(project, "cutoffs", "KNN").wait()
    before = comparison.outcomes
    after = comparison.run(named_methods(project, ["cutoffs", "KNN", "KNN.n_neighbors=100"])).wait().outcomes
    assert after[0] is before[0]
    assert after[1] is not before[1] and after[1].contender.classifier_settings == {"n_neighbors": 100}


def test_folds_hold_until_something_upstream_changes(project):
    folds = plan_folds(project, "each")
    assert folds.holds_for(project.change(name="Renamed").finish())
    assert not folds.holds_for(project.change(seed=1))
    assert not folds.holds_for(project.change(setup=replace(project.setup, curves=("GR", "LLD"))))
    assert not folds.holds_for(project.change(field=project.field.adding([planted_well("W-4")])))


def test_shared_work_forgets_what_was_used_longest_ago():
    work, made = SharedWork(most_rows=2), []
    for key in "abacab":
        work.get(key, lambda key=key: made.append(key), lambda _: 1)
    assert made == list("abcb")
