"""Finds the language of the user's system, for output that no question sets the language of."""

import locale
import os

from sumwise.messages import Language


def system_language() -> Language:
    name = next(filter(None, map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))), None) or locale.getlocale()[0]
    return "zh" if (name or "").lower().startswith(("zh", "chinese")) else "en"
