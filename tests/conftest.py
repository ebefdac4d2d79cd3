from importlib import import_module

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", params=["compiled", "reference"])
def rg(request):
    """Each implementation of the native API in turn. A missing extension fails the test."""
    return import_module("rapidgram" if request.param == "compiled" else "rapidgram.reference")


@pytest.fixture
def command(tmp_path, capsys, monkeypatch):
    from support.command import Command

    return Command(tmp_path, capsys, monkeypatch)
