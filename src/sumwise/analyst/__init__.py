"""The public Python API, and the one place where the parts are wired together."""

from sumwise.analyst.api import MODES, Analyst
from sumwise.analyst.result import Result

__all__ = ["MODES", "Analyst", "Result"]
