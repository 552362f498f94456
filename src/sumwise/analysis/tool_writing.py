"""Tool plans that code cannot derive. A large model writes an action list; a small one picks a call under a grammar."""

import json
from dataclasses import replace
from itertools import islice, product
from typing import Any

from sumwise.analysis.action_lists import parse_actions
from sumwise.analysis.jobs import Job, NotDerivableError
from sumwise.analysis.prompts import MOST_REPAIRS, described_tables, json_in, request
from sumwise.analysis.runner import StepResult
from sumwise.errors import InputError, LimitError, QueryError
from sumwise.language import vocabulary
from sumwise.language.numbers import find_numbers
from sumwise.models.base import CutOffError, OffGrammarError
from sumwise.models.grammar import Choice
from sumwise.plan import Step
from sumwise.tools.parameters import Parameter
from sumwise.tools.registry import Registry, Tool

_MOST_CALLS_OFFERED = 60


def write_plan(job: Job, tools: Registry) -> None:
    """An error goes back to the model, at most twice."""
    work, context = job.work, job.work.context
    first = work.names()[0]
    turns = [f"{described_tables(context)}\n\nRequest: {job.task.question}\nThe first output is named {first}."]
    for attempt in range(1 + MOST_REPAIRS):
        context.run.emit("model", context.say("writing_plan"))
        reply = context.model.complete(request(tools.prompt(), *turns, max_tokens=1500), context.run).text
        try:
            steps = parse_actions(json_in(reply)).steps
            named = [replace(step, name=name) for step, name in zip(steps, work.names(len(steps)), strict=True)]
            results: list[StepResult] = context.runner.run_all(named)
        except (InputError, LimitError, QueryError) as error:
            if attempt == MOST_REPAIRS:
                raise
            turns += [reply, f"That failed: {error}\nWrite the corrected JSON array."]
            continue
        failed = next((result for result in results if not result.ok), None)
        if failed is None or attempt == MOST_REPAIRS:
            for result in results:
                work.keep(result)
            work.warnings.append(context.say("plan_unchecked"))
            return
        turns += [reply, f"{failed.step.name} failed: {failed.error}\nWrite the corrected JSON array."]


def named_tools(question: str, tools: Registry) -> list[Tool]:
    """Those whose name the question holds, as it is or in plain words."""
    said = {vocabulary.stem(word) for word in vocabulary.name_words(question)}
    return [
        tool
        for tool in tools.values()
        if tool.role == "table" and {vocabulary.stem(word) for word in tool.name.lower().split("_")} <= said
    ]


def choose_call(job: Job, candidates: list[Tool], tools: Registry) -> None:
    """One call over the rows that the question is about. Its arguments can only be what the question names."""
    work, context = job.work, job.work.context
    calls = {
        f"{tool.name}({', '.join(f'{name}={value!r}' for name, value in args.items())})": (tool, args)
        for tool in candidates
        for args in islice(_possible_arguments(tool, job), _MOST_CALLS_OFFERED // len(candidates))
    }
    if not calls:
        raise NotDerivableError
    chosen = next(iter(calls))
    if len(calls) > 1:
        asked = request(tools.prompt(tool.name for tool in candidates), f"Request: {job.task.question}\nThe call:")
        try:
            chosen = context.model.complete(replace(asked, grammar=Choice(*calls)), context.run).text
        except (OffGrammarError, CutOffError):
            raise NotDerivableError from None
    tool, args = calls[chosen]
    subject = job.subject
    own = [field.ref for field in subject.catalog.by_table[subject.intent.table]]
    table, _ = job.fetch(job.rows(*own, *(item.ref for item in subject.items if item.kind == "column")))
    tables = {parameter.name: table for parameter in tool.parameters if parameter.kind == "table"}
    work.run(Step("tool", tool=tool.name, args=tables | args))
    work.warnings.append(context.say("plan_unchecked"))


def _possible_arguments(tool: Tool, job: Job) -> list[dict[str, Any]]:
    others = [parameter for parameter in tool.parameters if parameter.kind != "table"]
    if len(tool.parameters) - len(others) != 1:
        return []
    offered = {each.name: values for each in others if (values := _values(each, job)) or each.required}
    combinations = islice(product(*offered.values()), 10 * _MOST_CALLS_OFFERED)
    unlike = (values for values in combinations if len(set(map(json.dumps, values))) == len(values))
    return [dict(zip(offered, values, strict=True)) for values in unlike]


def _values(parameter: Parameter, job: Job) -> list[Any]:
    """A small model fills every slot that it is offered, so an optional one is offered only what the question says."""
    question = job.task.question.lower()
    fields = [item.field for item in job.subject.items if item.kind == "column" and item.field]
    columns = list(dict.fromkeys(f.ref.column for f in fields if parameter.column_kind in (None, f.column.kind)))
    numbers = [number.value for number in find_numbers(question)]
    match parameter.kind:
        case "column":
            return columns if parameter.required else []
        case "columns":
            groups = [ref.column for ref in job.subject.groups if hasattr(ref, "column")]
            return [each for each in (groups, columns if parameter.required else []) if each]
        case "choice":
            named = [choice for choice in parameter.choices if str(choice).lower() in question]
            return named or (list(parameter.choices) if parameter.required else [])
        case "integer":
            return [int(number) for number in numbers if number == int(number)]
        case "number":
            return numbers
        case "boolean":
            return [True, False] if parameter.required else []
    return []
