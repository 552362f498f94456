"""Recognises Ctrl-C, also where a library has wrapped it."""


def was_interrupted(error: BaseException | None) -> bool:
    """Native libraries turn Ctrl-C into an error of their own, with the interrupt as its cause."""
    while error is not None:
        if isinstance(error, KeyboardInterrupt):
            return True
        error = error.__cause__ or error.__context__
    return False
