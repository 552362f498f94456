"""Tools: typed functions over tables. These names are all that writing a new one takes."""

from sumwise.tools.parameters import Column, DateColumn, Frame, NumberColumn, Source
from sumwise.tools.registry import tool

__all__ = ["Column", "DateColumn", "Frame", "NumberColumn", "Source", "tool"]
