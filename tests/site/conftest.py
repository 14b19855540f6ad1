"""The site is built and stored in a browser's profile once. Each test has a copy of that profile, and no server."""

import shutil
from contextlib import ExitStack

import pytest

from tools.site import build
from tools.site.trials.server import Server


@pytest.fixture(scope="session")
def stages():
    from tools.site.gathering import gather  # it needs onnx, which only the site's extras have

    return gather()


@pytest.fixture(scope="session")
def site(stages, tmp_path_factory):
    build.write(stages, folder := tmp_path_factory.mktemp("site"))
    return folder


@pytest.fixture(scope="session")
def start_browser():
    from playwright.sync_api import sync_playwright

    from tools.site.trials.chromium import Visit

    with sync_playwright() as playwright:
        yield lambda *given, **options: Visit(playwright, *given, **options)


@pytest.fixture(scope="session")
def installed(site, start_browser, tmp_path_factory):
    """The profile, and the port that it knows the site by."""
    profile = tmp_path_factory.mktemp("installed")
    with Server(site) as server, start_browser(profile, server.url) as phone:
        phone.install()
    return profile, server.port


@pytest.fixture
def server(site, installed):
    """It serves only inside a `with`."""
    return Server(site, installed[1])


@pytest.fixture
def visit(start_browser, installed, server, tmp_path):
    """Each call starts the browser again on the same profile. No visit may meet an uncaught error."""
    profile, visits = tmp_path / "profile", []

    def start(film=None, is_first=False, **options):
        if not (is_first or visits):
            shutil.copytree(installed[0], profile, symlinks=True)
        visits.append(stack.enter_context(start_browser(profile, server.url, film, **options)))
        return visits[-1]

    with ExitStack() as stack:
        yield start
    shutil.rmtree(profile, ignore_errors=True)
    assert [trouble for each in visits for trouble in each.troubles] == []


@pytest.fixture(scope="module")
def reader(start_browser, installed, site, tmp_path_factory):
    """With its networks loaded, for tests that store nothing."""
    profile = shutil.copytree(installed[0], tmp_path_factory.mktemp("reader") / "profile", symlinks=True)
    with start_browser(profile, Server(site, installed[1]).url) as phone:
        phone.open().read(b"")
        yield phone
