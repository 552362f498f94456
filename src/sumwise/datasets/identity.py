"""What a dataset is called, and how its sources are known again."""

from collections.abc import Sequence

from sumwise.datasets import disk
from sumwise.datasets.sources import GivenFile
from sumwise.errors import InputError

LONGEST_NAME = 200


def checked_name(name: str) -> str:
    if len(name) > LONGEST_NAME:
        raise InputError("datasets.bad_name", most=LONGEST_NAME)
    return " ".join(name.encode(errors="replace").decode().split())


def default_name(files: Sequence[GivenFile]) -> str:
    names = [file.frame_name or (file.folder.resolve().name if file.folder else file.path.stem) for file in files]
    distinct = [*dict.fromkeys(names)]
    return ", ".join(distinct[:3])[:LONGEST_NAME] + (", …" if len(distinct) > 3 else "")


def given_paths(files: Sequence[GivenFile]) -> Sequence[str]:
    return [*dict.fromkeys(str(file.folder or file.path) for file in files)]


def of_files(files: Sequence[GivenFile]) -> Sequence[str]:
    """What stays the same when the files' content changes, or a folder gains a file."""
    return [file.frame_identity or str((file.folder or file.path).resolve()) for file in files]


def unstored_id(identity: Sequence[str]) -> str:
    return f"dataset_{disk.digest(sorted(set(identity)))[:12]}"


def folders_seen(earlier: dict[str, list[str]], files: Sequence[GivenFile]) -> dict[str, list[str]]:
    folders = {folder: [*names] for folder, names in earlier.items()}
    for file in files:
        if file.folder or str(file.path.parent) in folders:
            folders.setdefault(str(file.path.parent), []).append(file.path.name)
    return folders
