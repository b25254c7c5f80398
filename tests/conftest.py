import pytest
from hypothesis import settings

settings.register_profile("quick", max_examples=50, derandomize=True, deadline=None, database=None)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """No test touches the user's own collections."""
    monkeypatch.setenv("ARADASH_HOME", str(tmp_path_factory.mktemp("home")))
