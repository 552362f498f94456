"""The limits and options of the SQL engines."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class EngineSettings:
    query_seconds: float = setting(60.0, "The longest that one query may run. 0 means no limit.")
    export_seconds: float = setting(600.0, "The longest that writing out a complete result may take. 0 means no limit.")
    query_memory_mb: int = setting(
        2048, "Memory for DuckDB's queries, which spill to disk beyond it. 0 means 80% of the computer's memory."
    )
    result_characters: int = setting(50_000_000, "The most text that a displayed result may hold. 0 means no limit.")
    time_zone: str = setting(
        "", "The zone in which timestamps that carry one are read, such as Asia/Shanghai. Empty means this computer's."
    )
    database_connect_seconds: float = setting(10.0, "How long to wait for a database server to accept a connection.")
    database_sample_rows: int = setting(10_000, "A database table with more rows than this is profiled from a sample.")
    database_profile_seconds: float = setting(
        120.0, "The time in all for exact counts of a database's large tables; what is left over stays an estimate."
    )
