import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driver import Server, User, launch


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield launch(playwright)


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("server")) as running:
        yield running


@pytest.fixture
def new_user(browser, server):
    """Every browser test also checks that nothing left loopback, and that nothing crashed on either side."""
    users = []
    logged = len(server.log.read_text())

    def make(on=server, **context):
        users.append(User(browser, on, **context))
        return users[-1]

    yield make
    for user in users:
        user.context.close()
        local = (user.server.url, user.server.url.replace("http", "ws"), "blob:", "data:", "file:")
        assert [url for url in user.requests if not url.startswith(local)] == []
        assert user.script_errors == []
    assert "Traceback" not in server.log.read_text()[logged:]


@pytest.fixture
def user(new_user):
    return new_user()


@pytest.fixture
def on_sample_field(user):
    return user.visit().press("Try the sample field")
