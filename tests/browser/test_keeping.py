"""Nothing is lost, and nothing is shown to others."""

import http.client
from dataclasses import replace

import numpy as np
import pytest
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from pcu_core import Project
from pcu_core.study.workspace import Workspace
from tests.browser.driver import Server
from tests.planted import planted_field


@pytest.fixture
def shared_server(tmp_path):
    """Bound to loopback like every test server, but told that a proxy lets others in."""
    with Server(tmp_path, "--host-names", "pay.test") as running:
        yield running


def test_stages_outlive_a_refresh_and_a_killed_server(new_user, tmp_path):
    with Server(tmp_path) as server:
        user = new_user(server).visit().press("Try the sample field").keep_suggested_node().keep_suggested_node()
        drawn, link = user.texts("sankey"), user.page.url
        assert user.stages_drawn() == 2
        assert user.visit(link).texts("sankey") == drawn
        server.kill()
        server.start()
        assert user.visit(link).texts("sankey") == drawn
        assert new_user(server).visit().press("Synthetic sample field").texts("sankey") == drawn


def test_a_downloaded_project_exports_the_same_intervals_elsewhere(new_user, shared_server, tmp_path):
    first = new_user(shared_server).visit().press("Try the sample field").keep_suggested_node()
    intervals = first.go("Prediction").predict("paper").go("Export").download("Pay intervals")
    (tmp_path / "mailed.pcu").write_bytes(first.download("Download project"))
    (tmp_path / "cut.pcu").write_bytes((tmp_path / "mailed.pcu").read_bytes()[:-500])

    second = new_user(shared_server).visit()
    assert "Recent projects" not in second.main.text_content()
    second.go("Stages").sees("There are no wells").visit("stages?project=" + "0" * 32).sees("No project has that link")
    assert "SYNTH" not in second.page.content()
    second.go("Start").upload("project_file", tmp_path / "cut.pcu").sees("is damaged")
    second.upload("project_file", tmp_path / "mailed.pcu").sees("Blind F1")
    assert second.go("Export").download("Pay intervals") == intervals
    assert intervals.count(b"\n") > 10


def test_two_tabs_do_not_overwrite_each_other(on_sample_field, new_user):
    first, second = on_sample_field, new_user().visit(on_sample_field.page.url)
    second.click_node(second.suggested_cluster())
    first.keep_suggested_node().keep_suggested_node()
    second.press("Keep Cluster").sees("Another tab changed this project first")
    assert second.stages_drawn() == 2
    assert second.press("Keep mine").stages_drawn() == 1
    assert first.visit(first.page.url).stages_drawn() == 2


def test_a_project_can_be_named_and_deleted(on_sample_field):
    user = on_sample_field.type("project_name", "To be deleted")
    link = user.page.url
    user.go("Start").sees("To be deleted").press("Delete project").press("Yes, for good")
    assert "To be deleted" not in user.main.text_content()
    user.visit(link).sees("No project has that link")


def test_a_foreign_host_header_is_refused(server):
    for host, status in (("localhost", 200), ("elsewhere.test", 400)):
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        connection.request("GET", "/", headers={"Host": host})
        assert connection.getresponse().status == status
        connection.close()


def test_another_sites_page_is_refused_without_any_outside_look_up(server):
    address = f"ws://127.0.0.1:{server.port}/_stcore/stream"
    with connect(address, origin=server.url, proxy=None) as own:
        assert own.response.status_code == 101
    with pytest.raises(InvalidStatus, match="403"), connect(address, origin="http://elsewhere.test", proxy=None):
        pass
    assert "Traceback" not in server.log.read_text()


def test_five_browsers_at_once_each_get_their_own_results(new_user, server):
    (server.folder / "projects").mkdir(exist_ok=True)
    users = [new_user() for _ in range(5)]
    for number, user in enumerate(users):
        wells = [replace(well, depth=well.depth + 100 * number) for well in planted_field()]
        key = Workspace.new_key()
        Workspace(server.folder / "projects").save(key, Project.from_wells(wells, "PAY", blind=["W-3"]), None)
        user.page.goto(f"{server.url}/prediction?project={key}", wait_until="commit")
    for user in users:
        user.widget("predict_consensus").wait_for()
    for user in users:
        user.widget("predict_consensus").get_by_role("button").dispatch_event("click")
    for number, user in enumerate(users):
        user.widget("tracks").wait_for()
        corners = user.settle().figure("tracks", "[...plot._fullData.find(trace => trace.name == 'Predicted').y]")
        assert np.array(corners[::6]) - 100 * number == pytest.approx([1074.75, 1239.75], abs=1)
