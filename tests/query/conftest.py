import pytest
from support.shops import write_shops


@pytest.fixture(scope="session")
def shops(tmp_path_factory):
    return write_shops(tmp_path_factory.mktemp("shops"))
