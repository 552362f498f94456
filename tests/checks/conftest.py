import pytest
from support.bike_shop import MEMBERS, RENTALS, Shop


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    shop = Shop(tmp_path_factory.mktemp("shop"), rentals=RENTALS, members=MEMBERS)
    with shop.analyst:
        yield shop


@pytest.fixture
def shop_of(tmp_path, chosen_model):
    """Makes a shop for one test, whose questions go to the scripted model."""
    made = []

    def make(**tables):
        made.append(Shop(tmp_path, **(tables or {"rentals": RENTALS, "members": MEMBERS})))
        return made[-1]

    yield make
    for shop in made:
        shop.analyst.close()
