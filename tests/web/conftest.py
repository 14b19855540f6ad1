from contextlib import closing

import pytest

from tools.serving import Serving


@pytest.fixture
def serving(tmp_path, detector):
    with closing(Serving(tmp_path / "served")) as opened:
        opened.flows.worker.detector = detector
        failures = []
        opened.flows.told.connect(failures.append)
        yield opened
    assert failures == []
