"""Fails any test during which a node sent a frame that `protocol/schema.json` does not describe."""

import pytest

from tests.harness.checked_frames import FAULTS_FILE, check_frames


def pytest_configure():
    check_frames()


@pytest.fixture(scope="session", autouse=True)
def _faults_file(tmp_path_factory):
    """One for the session, since a server may outlive the test that started it."""
    path = tmp_path_factory.mktemp("frames") / "faults"
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv(FAULTS_FILE, str(path))
        yield path


@pytest.fixture(autouse=True)
def _frames_keep_the_contract(_faults_file):
    yield
    if _faults_file.exists():
        faults = dict.fromkeys(_faults_file.read_text().splitlines())
        _faults_file.unlink()
        listed = "\n".join(list(faults)[:10])
        pytest.fail(f"The server sent frames that break the schema:\n{listed}", pytrace=False)
