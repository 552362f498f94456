"""Tools that bring a file into a plan."""

from sumwise.tools.outcomes import FileToLoad
from sumwise.tools.parameters import FilePath
from sumwise.tools.registry import tool


@tool("load_csv")
def load_csv(path: FilePath) -> FileToLoad:
    """Read a CSV file.

    It is read like any other source: the encoding, separator, header and types are worked out.
    """
    return FileToLoad(path)


@tool("load_excel")
def load_excel(path: FilePath, sheet_name: str | int | None = None) -> FileToLoad:
    """Read one sheet of a workbook, by default the first.

    `sheet_name` is a name, or a position counted from 0.
    """
    return FileToLoad(path, sheet_name)
