"""The settings of datasets and their cache."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class DatasetSettings:
    cache_mb: int = setting(
        4096, "Megabytes that files read without being stored may take in the home folder. The least used go first."
    )
    import_memory_mb: int = setting(1200, "Megabytes of memory that DuckDB may use to import and profile a file.")
    max_dataset_files: int = setting(1000, "The most files in one dataset.")
    glossary_file: str = setting("", "The glossary to use for files and databases that are not stored as a dataset.")
    database_cache_seconds: int = setting(
        3600, "How long the description of a database that is not stored as a dataset is reused."
    )
    database_copy_rows: int = setting(
        1_000_000, "The largest table on a server that a tool or a Python step may fetch whole. 0 means no limit."
    )
