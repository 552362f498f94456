"""Runs one script inside the isolation. It imports nothing of Sumwise, which a container does not have.

It is copied into the work folder and started as `python guest.py SCRATCH`, beside `job.json` and the script.
"""

import ast
import errno
import gc
import json
import os
import site
import sys
from importlib import import_module
from typing import Any

JOB, SCRIPT = "job.json", "script.py"
RESULT_TABLE, RESULT_OBJECT, VERDICT = "result.parquet", "result.json", "verdict.json"
_LIBRARIES = {"pd": "pandas", "np": "numpy"}
_REFLECTION = {"globals", "locals", "vars", "dir", "eval", "exec"}
_LIMIT_OF_ERRNO = {errno.EFBIG: "disk", errno.ENOSPC: "disk", errno.EMFILE: "files", errno.ENOMEM: "memory"}


def set_limits(limits: dict[str, int]) -> None:
    """Lower this process's resource limits for good."""
    if sys.platform == "win32":
        return
    import resource

    for name, wanted in limits.items():
        kind = getattr(resource, name)
        ceiling = resource.getrlimit(kind)[1]
        value = min(wanted, sys.maxsize if ceiling == resource.RLIM_INFINITY else ceiling)
        resource.setrlimit(kind, (value, value))


def main() -> None:
    work, scratch = os.path.dirname(os.path.abspath(__file__)), sys.argv.pop()
    with open(os.path.join(work, JOB), encoding="utf-8") as file:
        job = json.load(file)
    with open(os.path.join(work, SCRIPT), encoding="utf-8") as file:
        code = file.read()
    os.chdir(scratch)
    sys.path += [*job["libraries"], work]
    set_limits(job["limits"])
    if job["landlock"]:
        try:
            import_module("linux").confine(job["readable"], scratch)
        except OSError as error:
            sys.exit(str(error))
    site.setquit()
    verdict: dict[str, str] = {}
    try:
        result = _execute(code, {name: os.path.join(work, file) for name, file in job["inputs"].items()})
        if result is not None:
            _save(result, scratch)
    except BaseException as error:
        verdict = _verdict(error, code)
    with open(os.path.join(scratch, VERDICT), "w", encoding="utf-8") as file:
        json.dump(verdict, file)
    sys.stdout.flush()
    sys.stderr.flush()
    os._exit(0)  # without waiting for threads that the script left running


def _execute(code: str, inputs: dict[str, str]) -> Any:
    tree = ast.parse(code, SCRIPT)
    # Importing pandas takes longer than most scripts do, so a script gets only what it could notice.
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    names: dict[str, Any] = {"__name__": "__main__"}
    gc.disable()  # importing makes many objects and no garbage
    names.update({short: import_module(module) for short, module in _LIBRARIES.items() if short in used})
    for name, path in inputs.items():
        if name in used or used & _REFLECTION:
            names[name] = import_module("frames").read_frame(path)
    gc.freeze()
    gc.enable()
    try:
        exec(compile(tree, SCRIPT, "exec"), names)
    except SystemExit as stop:
        if stop.code:
            raise
    return names.get("result")


def _save(result: Any, scratch: str) -> None:
    if isinstance(result, str | int | float):
        result = {"result": result}
    elif isinstance(result, tuple) and hasattr(result, "_fields"):  # as SciPy's tests give
        result = dict(zip(result._fields, result, strict=False))
    if isinstance(result, dict) and result:
        try:
            text = json.dumps({str(key): value for key, value in result.items()}, default=_plain_number)
        except TypeError:
            pass  # it holds something that only pandas understands
        else:
            with open(os.path.join(scratch, RESULT_OBJECT), "w", encoding="utf-8") as file:
                file.write(text)
            return
    frames = import_module("frames")
    frames.write_frame(frames.as_frame(result), os.path.join(scratch, RESULT_TABLE))


def _plain_number(value: Any) -> Any:
    if type(value).__module__ == "numpy" and value.dtype.kind in "biuf":
        return value.tolist()
    raise TypeError


def _verdict(error: BaseException, code: str) -> dict[str, str]:
    """Why the script failed: a limit, or its own lines and the exception, without the libraries' frames."""
    import traceback

    if isinstance(error, MemoryError):
        return {"limit": "memory"}
    if isinstance(error, OSError) and error.errno in _LIMIT_OF_ERRNO:
        return {"limit": _LIMIT_OF_ERRNO[error.errno]}
    lines = dict(enumerate(code.split("\n"), 1))
    numbers = [number for frame, number in traceback.walk_tb(error.__traceback__) if frame.f_code.co_filename == SCRIPT]
    places = [f"line {number}: {lines.get(number, '').strip()}\n" for number in numbers[-3:]]
    return {"error": "".join(places + traceback.format_exception_only(type(error), error)).strip()}


if __name__ == "__main__":
    main()
