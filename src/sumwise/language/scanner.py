"""Read words and digits at a position in a text.

The readers here use word tables instead of regular expressions, whose compilation would dominate a quick question.
"""

from collections.abc import Mapping


def is_letter(char: str) -> bool:
    return "a" <= char <= "z"


def is_digit(char: str) -> bool:
    return "0" <= char <= "9"


def is_han(char: str) -> bool:
    """No pattern: each one with this range takes milliseconds to compile, which every command would pay."""
    return "\u3400" <= char <= "\u9fff"


class Words:
    """Phrases separated by `|`, each of which may stand for a number."""

    def __init__(self, phrases: str | Mapping[str, int]) -> None:
        groups = {phrases: 0} if isinstance(phrases, str) else phrases
        self.values = {phrase: value for group, value in groups.items() for phrase in group.split("|")}
        self._by_initial: dict[str, list[str]] = {}
        for phrase in sorted(self.values, key=len, reverse=True):
            self._by_initial.setdefault(phrase[0], []).append(phrase)

    def starting(self, text: str, at: int) -> str:
        """The longest phrase that starts at a position and does not end inside an English word."""
        for phrase in self._by_initial.get(text[at : at + 1], ()):
            end = at + len(phrase)
            if text.startswith(phrase, at) and not (is_letter(phrase[-1]) and is_letter(text[end : end + 1])):
                return phrase
        return ""

    def ending(self, text: str, at: int) -> str:
        """The longest phrase that ends at a position and does not start inside an English word."""
        found = ""
        for phrase in self.values:
            if len(phrase) > len(found) and text.endswith(phrase, 0, at):
                start = at - len(phrase)
                if not (is_letter(phrase[0]) and is_letter(text[start - 1 : start])):
                    found = phrase
        return found

    def straddles(self, text: str, at: int) -> bool:
        """Whether a two-character word lies across a position, which then is no word boundary."""
        return at > 0 and text[at - 1 : at + 1] in self.values


class Scanner:
    """A position in a text. Each method that reads skips spaces first, and stays put if it finds nothing."""

    def __init__(self, text: str, at: int = 0) -> None:
        self.text = text
        self.at = at

    def char(self, at: int) -> str:
        return self.text[at : at + 1] if at >= 0 else ""

    def next_start(self) -> int:
        at = self.at
        while self.text[at : at + 1].isspace():
            at += 1
        return at

    def previous_end(self, at: int) -> int:
        while self.char(at - 1).isspace():
            at -= 1
        return at

    def sees(self, words: Words) -> str:
        return words.starting(self.text, self.next_start())

    def behind(self, at: int, words: Words) -> str:
        return words.ending(self.text, self.previous_end(at))

    def take(self, words: Words) -> str:
        start = self.next_start()
        phrase = words.starting(self.text, start)
        if phrase:
            self.at = start + len(phrase)
        return phrase

    def take_value(self, words: Words) -> int | None:
        return words.values.get(self.take(words))

    def take_digits(self) -> str:
        start = end = self.next_start()
        while is_digit(self.text[end : end + 1]):
            end += 1
        if end > start:
            self.at = end
        return self.text[start:end]
