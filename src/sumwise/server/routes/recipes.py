"""Routes that save, list, delete and run recipes."""

import json

from fastapi import APIRouter

from sumwise.analyst import Analyst, Result
from sumwise.server import bodies, files
from sumwise.server.errors import ShapeError
from sumwise.server.recipes import RecipeBook
from sumwise.server.replies import Reply, Visitor
from sumwise.server.service import Visit
from sumwise.server.views import Json

router = APIRouter(prefix="/api", tags=["Recipes"])


@router.post("/recipes")
async def save_recipe(visit: Visitor, body: bodies.NewRecipe) -> Reply:
    """Keep a turn's steps, to run them on other data."""

    def work(analyst: Analyst) -> Json:
        result = analyst.threads.result(body.conversation_id, body.turn)
        with files.scratch_folder(visit.service.home) as folder:
            recipe = json.loads(result.save(folder / "recipe.json").read_bytes())
        name = body.name.strip() or result.raw.question or analyst.threads.get(body.conversation_id)["title"]
        return _book(visit).add(name, recipe)

    return Reply(visit.start(visit.service.queries, work, "save_recipe", thread_id=body.conversation_id))


@router.get("/recipes")
async def list_recipes(visit: Visitor) -> Reply:
    """Your recipes, newest first."""
    return Reply(visit.start(visit.service.lookups, lambda _: {"recipes": _book(visit).entries()}))


@router.get("/recipes/{recipe_id}")
async def recipe(visit: Visitor, recipe_id: str) -> Reply:
    """One recipe, with its steps."""
    return Reply(visit.start(visit.service.lookups, lambda _: _book(visit).get(recipe_id)))


@router.delete("/recipes/{recipe_id}")
async def delete_recipe(visit: Visitor, recipe_id: str) -> Reply:
    """Delete a recipe."""

    def work(_: Analyst) -> Json:
        _book(visit).remove(recipe_id)
        return {"deleted": recipe_id}

    return Reply(visit.start(visit.service.lookups, work, "delete_recipe", recipe_id=recipe_id))


@router.post("/run")
async def run_recipe(visit: Visitor, body: bodies.RecipeRun) -> Reply:
    """Run a saved recipe, or one that is sent along, on a dataset. It calls no model."""
    if (body.recipe is None) == (body.recipe_id is None):
        raise ShapeError("server.one_recipe")

    def work(analyst: Analyst) -> Result:
        plan = _book(visit).get(body.recipe_id or "")["recipe"] if body.recipe is None else body.recipe
        return analyst.run(plan, body.dataset_id, thread=body.thread_id, today=body.today)

    audited = {"dataset_id": body.dataset_id, "recipe_id": body.recipe_id}
    return Reply(visit.start(visit.service.files, work, "run", body.keep, **audited))


def _book(visit: Visit) -> RecipeBook:
    return RecipeBook(visit.service.home, visit.owner)
