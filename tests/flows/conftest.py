import pytest

from tests.fronts import Front


@pytest.fixture
def front(tmp_path, detector):
    opened = Front(tmp_path / "flows", detector)
    yield opened
    opened.flows.close()
