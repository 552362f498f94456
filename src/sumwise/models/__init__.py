"""Language model runtimes behind one interface: embedded llama.cpp, Ollama and OpenAI-compatible servers."""
