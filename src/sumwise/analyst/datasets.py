"""`Analyst.datasets`: the stored datasets, and each dataset's glossary."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import TYPE_CHECKING, Any

from sumwise.analyst.caller import Caller, Reading, Source, as_options, as_sources
from sumwise.analyst.threads import erase_thread

if TYPE_CHECKING:
    from sumwise.datasets.dataset import Dataset

Descriptions = list[dict[str, Any]]


class Datasets:
    """A dataset is described as `sumwise inspect --json` describes it."""

    def __init__(self, caller: Caller) -> None:
        self._caller = caller

    def add(
        self, *sources: Source, name: str = "", reading: Reading = None, visible: Sequence[str] = ()
    ) -> dict[str, Any]:
        """Store files, DataFrames or a database. The description's `id` is then a source."""
        caller = self._caller
        dataset = caller.workspace.store.add(
            as_sources(sources),
            caller.new_run(),
            name=name,
            options=as_options(reading),
            owner=caller.owner or "",
            visible=visible,
        )
        return self._described(dataset)

    def list(self) -> Descriptions:
        """Each stored dataset's `id`, `name`, `owner`, `created`, `tables`, and the `problem` if it is damaged."""
        language = self._caller.language_for()
        return [
            {**asdict(info), "problem": info.problem and info.problem.render(language)}
            for info in self._caller.workspace.store.list()
            if self._caller.may_see(info)
        ]

    def extend(
        self, dataset_id: str, *sources: Source, table: str | None = None, replace: bool = False
    ) -> dict[str, Any]:
        """Add next month's file to a dataset, or replace one of its tables."""
        store, run = self._caller.workspace.store, self._caller.new_run()
        info = self._caller.dataset_info(dataset_id, to_change=True)
        return self._described(store.extend(info.id, as_sources(sources), run, table=table, replace=replace))

    def reread(self, dataset_id: str, reading: Reading, *, file: str | None = None) -> dict[str, Any]:
        """Read a dataset's files, or the one named, again with other options."""
        from sumwise.reading.options import ReadOptions

        store, run = self._caller.workspace.store, self._caller.new_run()
        info = self._caller.dataset_info(dataset_id, to_change=True)
        return self._described(store.reread(info.id, as_options(reading) or ReadOptions(), run, file=file))

    def refresh(self, dataset_id: str) -> dict[str, Any]:
        """Describe a database again, or take in the files that have changed and the new files of its folders."""
        info = self._caller.dataset_info(dataset_id, to_change=True)
        return self._described(self._caller.workspace.store.refresh(info.id, self._caller.new_run()))

    def remove(self, dataset_id: str) -> None:
        """Delete a stored dataset and the conversations about it. The original files stay."""
        workspace = self._caller.workspace
        info = self._caller.dataset_info(dataset_id, to_change=True)
        workspace.store.remove(info.id)
        for thread in workspace.conversations.threads(self._caller.owner, info.id):
            erase_thread(workspace, thread.id)

    def glossary(self, *sources: Source) -> str:
        """The text of the glossary."""
        with self._caller.open(sources, self._caller.new_run()) as dataset:
            return dataset.glossary_text(self._caller.language_for())

    def save_glossary(self, text: str, *sources: Source) -> None:
        """Check a glossary against the data, and save it."""
        with self._caller.open(sources, self._caller.new_run()) as dataset:
            self._caller.require_owner(dataset.id, dataset.owner)
            dataset.save_glossary(text)

    def _described(self, dataset: "Dataset") -> dict[str, Any]:
        with dataset:
            return dataset.to_dict(self._caller.language_for())
