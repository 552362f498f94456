"""A password comes from the environment or the driver's file, and is never kept or repeated."""

import pytest
from support.database_servers import PASSWORD

from sumwise.engines.addresses import address_of
from sumwise.errors import InputError, SourceError
from sumwise.plan import Run


@pytest.mark.parametrize(
    "url",
    [
        "postgresql://ann:hunter2@localhost/shop",
        "postgresql://ann:hunter2/?#@x@localhost:5432/shop",
        "postgresql+psycopg://:hunter2@localhost/shop",
        "postgres://localhost/shop?user=ann&password=hunter2",
        "postgresql://localhost/shop?pass%77ord=hunter2",
        "jdbc:postgresql://localhost/shop?sslpassword=hunter2",
        "sc://localhost/;token=hunter2",
        "sc://localhost/;parquet=s3a://key:hunter2@bucket/orders",
        "mysql://ann:hunter2@localhost/shop",
    ],
)
def test_an_address_with_a_secret_is_refused_without_repeating_it(url):
    with pytest.raises(InputError) as refusal:
        address_of(url)
    assert "hunter2" not in f"{refusal.value} {refusal.value.message}"


@pytest.mark.parametrize(
    "url", ["postgresql://ann@localhost:5432/shop?sslmode=require", "postgresql://localhost:5432/shop?user=ann@corp"]
)
def test_an_address_without_one_is_kept(url):
    assert (address_of(url).source, address_of(url).name) == (url, "shop")


@pytest.mark.parametrize(
    ("engine", "variable"), [("postgres", "PGPASSWORD"), ("spark", "SPARK_CONNECT_AUTHENTICATE_TOKEN")]
)
def test_a_wrong_password_names_where_it_goes_and_the_right_one_then_works(
    engine, variable, shop_source, store, monkeypatch, isolated_home
):
    with store.add([shop_source(engine)], Run(), visible=["客户"]) as dataset:
        monkeypatch.setenv(variable, "hunter2")
        with pytest.raises(SourceError, match=variable) as refusal:
            dataset.query("SELECT count(*) FROM 客户", Run())
        assert "hunter2" not in str(refusal.value)
        monkeypatch.setenv(variable, PASSWORD)
        assert dataset.query("SELECT count(*) FROM 客户", Run()).rows == [[4]]
    assert not any(PASSWORD.encode() in path.read_bytes() for path in isolated_home.rglob("*") if path.is_file())


def test_the_password_file_is_read(shop_source, store, monkeypatch, tmp_path):
    url, file = shop_source("postgres"), tmp_path / "pgpass"
    monkeypatch.delenv("PGPASSWORD")
    with pytest.raises(SourceError, match="pgpass"):
        store.open([url], Run())
    file.touch(0o600)
    file.write_text(f"*:*:*:owner:{PASSWORD}\n")
    monkeypatch.setenv("PGPASSFILE", str(file))
    with store.open([url], Run()) as dataset:
        assert dataset.schema.table("orders").rows == 7
