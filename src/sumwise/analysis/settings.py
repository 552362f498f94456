"""The settings of an analysis."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class AnalysisSettings:
    analysis_max_questions: int = setting(4, "The most questions that `analyze` splits a request into.")
    checkpoint_db_path: str = setting(
        "",
        "The SQLite file of analyses' checkpoints. Empty: `checkpoints.sqlite` in the home folder.",
        env=("CHECKPOINT_DB_PATH",),
    )
