import pytest
from playwright.sync_api import sync_playwright

from tests.browser_edition.plain_server import PlainServer
from tests.browser_edition.tablet import Tablet


@pytest.fixture(scope="module")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="module")
def _shared_tablet(playwright, tmp_path_factory):
    folder = tmp_path_factory.mktemp("tablet")
    with PlainServer(folder) as site, Tablet(playwright, folder / "profile", site.url) as tablet:
        tablet.open()
        site.cut_off()
        yield tablet


@pytest.fixture
def tablet(_shared_tablet):
    """After a first visit, with the network cut. A script's error fails the test."""
    context, errors = _shared_tablet.context, []
    context.on("weberror", lambda error: errors.append(str(error.error)))
    yield _shared_tablet
    for page in context.pages[1:]:
        page.close()
    assert errors == []


@pytest.fixture
def site(tmp_path):
    with PlainServer(tmp_path) as running:
        yield running


@pytest.fixture
def new_tablet(playwright, site, tmp_path):
    with Tablet(playwright, tmp_path / "profile", site.url) as tablet:
        yield tablet
