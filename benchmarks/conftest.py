import pytest

from benchmarks.data import Data


def pytest_addoption(parser):
    parser.addoption("--held-out", action="store_true", help="use the rows kept out of tuning")
    parser.addoption("--passes", type=int, default=3, help="times to go through the comparisons")


@pytest.fixture(scope="session")
def data(request):
    return Data(request.config.getoption("--held-out"))
