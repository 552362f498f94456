"""`sumwise mcp`: the MCP server on standard input and output."""

import argparse
from contextlib import closing

from sumwise.analyst import Analyst


def configure(parser: argparse.ArgumentParser) -> None:
    """It takes only the common options."""


def execute(args: argparse.Namespace, analyst: Analyst) -> int:
    from sumwise.server.logs import log_to_standard_error
    from sumwise.server.mcp_tools import create_mcp
    from sumwise.server.service import Service

    log_to_standard_error()
    with closing(Service(analyst)) as service:
        create_mcp(service).run("stdio")
    return 0
