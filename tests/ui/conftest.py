import pytest


@pytest.fixture
def launch(tmp_path):
    """Starts the app; starting it again first closes the one before, as a restart does."""
    from tools.driver import Driver

    running = []

    def start():
        if running:
            running.pop().close()
        running.append(Driver(tmp_path / "app"))
        return running[0]

    yield start
    for driver in running:
        driver.close()
