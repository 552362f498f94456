"""Tools that draw a table and pass it on."""

from sumwise.tools.outcomes import Drawing
from sumwise.tools.parameters import Column, NumberColumn, Source
from sumwise.tools.registry import tool


@tool("plot_bar_chart")
def plot_bar_chart(table: Source, x: Column, y: NumberColumn, hue: Column | None = None, title: str = "") -> Drawing:
    """Draw a bar chart of y by x, with a colour for each value of hue."""
    return Drawing(table, "bar", x, y, hue, title)


@tool("plot_line_chart")
def plot_line_chart(table: Source, x: Column, y: NumberColumn, hue: Column | None = None, title: str = "") -> Drawing:
    """Draw y over x with a line for each value of hue, and mark the highest and lowest points."""
    return Drawing(table, "line", x, y, hue, title)
