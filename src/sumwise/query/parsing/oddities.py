"""A doubt that comes from the form of a reading."""

from collections.abc import Iterator

from sumwise.messages import Message

Oddities = Iterator[Message]


def oddity(key: str, /, **values: object) -> Message:
    return Message(f"oddities.{key}", values)
