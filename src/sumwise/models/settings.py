"""The settings that say which model is used and how it is reached."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class ModelSettings:
    model: str = setting(
        "", "`ollama/NAME`, `embedded/HUB_REPO_OR_PATH`, `deepseek/NAME` or `openai/NAME`. Empty: chosen for you."
    )
    model_size: str = setting(
        "auto",
        "`small`: code composes the queries and the model chooses among them. `large`: the model writes them. "
        "`auto`: small below five billion parameters.",
    )
    model_timeout_seconds: float = setting(300.0, "The longest that one reply may take, retries included.")
    model_context_tokens: int = setting(0, "The room for prompt and reply together. 0: chosen to suit the model.")
    models_folder: str = setting("", "Where embedded models are kept. Empty: `models` in the home folder.")
    embedded_idle_seconds: float = setting(900.0, "How long an unused embedded model stays in memory.")
    embedded_threads: int = setting(0, "Processor threads for the embedded model. 0: one for each core.")
    ollama_base_url: str = setting(
        "http://127.0.0.1:11434", "The Ollama server's address.", env=("OLLAMA_BASE_URL", "OLLAMA_HOST")
    )
    ollama_model: str = setting("", "The Ollama model to use when `model` names none.", env=("OLLAMA_MODEL",))
    ollama_keep_alive: str = setting("15m", "How long Ollama keeps the model in memory after a question.")
    deepseek_api_key: str = setting("", "The key for DeepSeek.", env=("DEEPSEEK_API_KEY",), secret=True)
    deepseek_base_url: str = setting("https://api.deepseek.com", "DeepSeek's address.", env=("DEEPSEEK_BASE_URL",))
    deepseek_model: str = setting(
        "deepseek-v4-flash", "The model that `deepseek` alone stands for.", env=("DEEPSEEK_MODEL",)
    )
    openai_api_key: str = setting("", "The key for an OpenAI-compatible server.", env=("OPENAI_API_KEY",), secret=True)
    openai_base_url: str = setting(
        "", "An OpenAI-compatible server's address, usually ending in `/v1`.", env=("OPENAI_BASE_URL",)
    )
    openai_model: str = setting("", "The model that `openai` alone stands for.", env=("OPENAI_MODEL",))
    reply_cache: str = setting("", "For development: a folder that keeps replies, so that no prompt is run twice.")
