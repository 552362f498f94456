import pytest

from sumwise import Analyst


@pytest.fixture
def analyst(chosen_model):
    with Analyst() as made:
        yield made
