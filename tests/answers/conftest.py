import pytest
from support.bike_shop import LESSONS, MEMBERS, RENTALS, Shop


@pytest.fixture
def shop_of(tmp_path, chosen_model):
    made = []

    def make(**tables):
        made.append(Shop(tmp_path, **tables))
        return made[-1]

    yield make
    for shop in made:
        shop.analyst.close()


@pytest.fixture
def shop(shop_of):
    return shop_of(rentals=RENTALS, members=MEMBERS)


@pytest.fixture
def school(shop_of):
    return shop_of(课程=LESSONS)
