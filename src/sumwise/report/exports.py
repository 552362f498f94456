"""Every form in which a result leaves Sumwise."""

from sumwise.report.documents import report_html, report_markdown
from sumwise.report.notebooks import notebook
from sumwise.report.spreadsheets import write_table

__all__ = ["notebook", "report_html", "report_markdown", "write_table"]
