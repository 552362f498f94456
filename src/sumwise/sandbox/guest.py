"""Runs one script inside the isolation. It imports nothing of Sumwise, which a container does not have."""

import sys


def set_limits(limits: dict[str, int]) -> None:
    """Lower this process's resource limits for good."""
    if sys.platform == "win32":
        return
    import resource

    for name, wanted in limits.items():
        kind = getattr(resource, name)
        ceiling = resource.getrlimit(kind)[1]
        value = wanted if ceiling == resource.RLIM_INFINITY else min(wanted, ceiling)
        resource.setrlimit(kind, (value, value))
