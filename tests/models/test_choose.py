import pytest

from sumwise.errors import InputError
from sumwise.models.choose import choose_model
from sumwise.models.health import check_model
from sumwise.plan import Run
from sumwise.settings import Settings

EMBEDDED = "embedded/Qwen/Qwen2.5-Coder-1.5B-Instruct-GGUF"


@pytest.fixture(autouse=True)
def nothing_named(monkeypatch):
    monkeypatch.delenv("SUMWISE_MODEL")


def chosen(**settings):
    return choose_model(Settings.load(**settings), Run())


@pytest.mark.parametrize(
    ("installed", "name"),
    [
        ({"llama3.1:8b": "8B", "qwen2.5-coder:7b": "7.6B", "qwen2.5-coder:14b": "14B"}, "ollama/qwen2.5-coder:7b"),
        ({"qwen2.5-coder:1.5b": "1.5B", "llama3.1:8b": "8B"}, "ollama/llama3.1:8b"),
        ({"smollm2:latest": "1.7B"}, "ollama/smollm2:latest"),
        ({"qwen3-embedding:4b": "4B", "qwen2.5:0.5b": "494M", "llama3.1:70b": "70B"}, EMBEDDED),
        ({"qwen3-coder:cloud": "", "qwen2.5-coder:7b-base": "7.6B"}, EMBEDDED),
        ({}, EMBEDDED),
    ],
)
def test_a_suitable_model_in_ollama_comes_before_the_embedded_one(ollama, installed, name):
    ollama.installed = [{"name": each, "details": {"parameter_size": size}} for each, size in installed.items()]
    assert chosen().name == name


def test_a_key_alone_never_makes_a_remote_model_the_choice(monkeypatch):
    monkeypatch.setenv("DEEPSEEK_API_KEY", "key-of-this-test")
    monkeypatch.setenv("OPENAI_API_KEY", "key-of-this-test")
    assert (chosen().name, chosen().remote) == (EMBEDDED, False)


def test_an_ollama_elsewhere_is_used_only_when_a_model_is_named(ollama, monkeypatch):
    monkeypatch.setattr("sumwise.models.transport.Endpoint.loopback", False)
    assert chosen().name == EMBEDDED
    assert not ollama.calls
    assert chosen(ollama_model="mine").remote


def test_a_cloud_model_behind_a_local_ollama_is_remote(ollama):
    ollama.installed = [{"name": "mine:latest", "remote_host": "https://cloud.invalid"}]
    assert check_model(Settings.load(model="ollama/mine"), Run()).model.remote


def test_ollama_host_is_honoured(ollama, monkeypatch):
    monkeypatch.setenv("OLLAMA_HOST", ollama.address.removeprefix("http://"))
    monkeypatch.delenv("OLLAMA_BASE_URL")
    assert chosen().name == "ollama/qwen2.5-coder:7b"


@pytest.mark.parametrize("name", ["qwen2.5", "openai", "other/x"])
def test_a_name_without_a_provider_lists_the_forms(name):
    with pytest.raises(InputError, match="ollama/NAME"):
        chosen(model=name)


@pytest.mark.parametrize(
    ("name", "size", "small"),
    [
        ("qwen2.5-coder:1.5b", "auto", True),
        ("qwen3:30b-a3b", "auto", False),
        ("smollm2", "auto", True),
        ("llama3.2-vision", "auto", False),
        ("house-model", "auto", False),
        ("house-model", "small", True),
        ("qwen3:4b", "large", False),
    ],
)
def test_the_size_follows_the_name_unless_it_is_set(name, size, small):
    assert choose_model(Settings.load(model=f"openai/{name}", model_size=size), Run()).small is small


def test_a_size_that_is_none_is_refused():
    with pytest.raises(InputError, match="auto, small, large"):
        choose_model(Settings.load(model_size="7b"), Run())
