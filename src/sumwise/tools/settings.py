"""Which tools are offered, and how the planner is told about them."""

from dataclasses import dataclass

from sumwise.settings import setting


@dataclass(frozen=True)
class ToolSettings:
    enabled_tools: tuple[str, ...] = setting((), "The tools that plans may use. By default, all that are installed.")
    planner_prompt: str = setting(
        "",
        "Replaces the tool planner's instructions. The list of tools goes where it says `{tools}`, or else after it.",
    )
