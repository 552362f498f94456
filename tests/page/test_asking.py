import threading

import openpyxl
from playwright.sync_api import expect
from support.served import LARGE_MODEL, SALES

BY_REGION = [["East", "200"], ["South", "90"], ["North", "61"]]
TWO_STEPS = "Total revenue by region, and total revenue by product"


def test_upload_question_follow_up_analysis_download_and_reload(user, tmp_path):
    page = user.page
    user.pick("Choose files", {"sales.csv": SALES})
    expect(page.locator(".figures dd")).to_have_text(["4", "4", "0", "0"])

    user.ask("total revenue by region")
    assert user.rows() == BY_REGION
    expect(user.answer.locator(".mark-rect.role-mark path")).to_have_count(3)
    user.ask("only Lamp")
    assert user.rows() == [["South", "90"], ["East", "80"]]
    user.download("Excel workbook").save_as(tmp_path / "answer.xlsx")
    assert list(openpyxl.load_workbook(tmp_path / "answer.xlsx").worksheets[0].values)[1:] == [
        ("South", 90),
        ("East", 80),
    ]

    page.get_by_text("Full analysis").click()
    user.ask(TWO_STEPS)
    expect(user.answer.locator(".finding .canvas svg")).to_have_count(2)
    report = user.download("Report (.html)", user.answer.locator(".report"))
    assert report.suggested_filename.endswith(".html") and "Lamp" in report.path().read_text("utf-8")

    sentences = page.locator(".question, .sentence, .prose").all_inner_texts()
    page.reload()
    expect(page.locator(".question, .sentence, .prose")).to_have_text(sentences, use_inner_text=True)
    user.answer.locator(".finding").last.get_by_role("button", name="See the rows behind this").first.click()
    assert [row[1] for row in user.rows(user.dialog)] == ["Lamp", "Lamp"]


def test_a_bar_opens_its_rows_and_a_chip_changes_the_answer(user):
    user.open_data()
    user.ask("total revenue by region")
    user.answer.locator(".mark-rect.role-mark path").first.click()
    assert sorted(row[2] for row in user.rows(user.dialog)) == ["120", "80"]
    user.page.keyboard.press("Escape")

    user.choose("Group", "product", user.answer)
    user.wait_for_turn(2)
    assert user.rows() == [["Lamp", "170"], ["Desk", "120"], ["Chair", "61"]]
    expect(user.answer.locator(".question")).to_contain_text("Changed to:")
    user.press("Remove “product”")
    expect(user.answer.locator(".key-figures dd")).to_have_text("351")
    assert not user.served.model.requests


def test_a_table_sorts_and_copies_as_it_is_shown(visit):
    user = visit(permissions=["clipboard-read"])
    user.open_data('shop,revenue\n=1+1,"¥1,200.50"\n00123,¥30\nZoo,¥4\nZoo,¥5\n')
    user.ask("total revenue by shop")
    user.press("total revenue", user.answer.locator("thead"))
    assert user.rows() == [["Zoo", "¥9.00"], ["00123", "¥30.00"], ["=1+1", "¥1,200.50"]]
    user.press("Copy table")
    copied = user.page.evaluate("navigator.clipboard.readText()")
    assert copied.splitlines() == ["shop\ttotal revenue", "Zoo\t9", "00123\t30", "'=1+1\t1200.5"]


def test_two_groupings_make_a_pivot_table(user):
    user.open_data("region,product,revenue\nEast,Desk,9\nEast,Lamp,8\nWest,Desk,7\nWest,Lamp,6\nNorth,Desk,5\n")
    user.ask("total revenue by region and product")
    expect(user.answer.locator("th")).to_have_text(["region", "Desk", "Lamp"])
    assert sorted(user.rows()) == [["East", "9", "8"], ["North", "5", ""], ["West", "7", "6"]]
    user.press("Show as a list")
    assert len(user.rows()) == 5


def test_a_doubt_comes_first_with_its_reason(user):
    user.open_data()
    user.served.model.replies[:] = ["SELECT region, SUM(revenue) FROM sales GROUP BY region"]
    user.ask("total revenue by region for zorblats")
    warning = user.answer.locator(".answer.unsure > :first-child")
    expect(warning).to_contain_text("Not sure about this answer")
    expect(warning).to_contain_text("zorblats")


def test_a_question_back_offers_buttons(user):
    user.open_data("origin,destination,revenue\nOslo,Rome,1\nRome,Oslo,20\nOslo,Bern,300\n")
    user.served.model.replies[:] = ["unsure"]
    user.ask("total revenue for Oslo")
    user.answer.locator(".choices button", has_text="destination").click()
    expect(user.answer.locator(".key-figures dd")).to_have_text("20")
    expect(user.page.locator(".choices button").first).to_be_disabled()


def test_sql_is_edited_run_again_and_confirmed(user):
    user.open_data()
    user.ask("total revenue by region")
    user.press("Code")
    user.press("Edit the SQL")
    editor = user.dialog.get_by_role("textbox")
    editor.fill("SELECT nonesuch FROM sales")
    user.press("Run")
    expect(user.dialog.get_by_role("alert")).to_contain_text("nonesuch")
    assert user.refusals.pop() == 400

    editor.fill("SELECT region, SUM(revenue) AS revenue FROM sales WHERE product = 'Desk' GROUP BY region")
    editor.press("Control+Enter")
    user.wait_for_turn(2)
    assert user.rows() == [["East", "120"]]
    user.press("This is right")
    expect(user.answer.get_by_text("Remembered")).to_be_visible()
    user.page.get_by_role("link", name="New conversation").click()
    expect(user.page.locator(".overview")).to_be_visible()
    user.ask("total revenue by region")
    assert user.rows() == [["East", "120"]]


def test_a_plan_is_reviewed_before_it_runs(user):
    user.open_data()
    user.page.get_by_text("Full analysis").click()
    user.page.get_by_label("Review the plan first").check()
    user.ask(TWO_STEPS)
    user.press("Remove this question")
    user.page.get_by_label("Question of the plan").fill("average revenue by product")
    user.press("Run the plan")
    assert user.rows() == [["Desk", "120"], ["Lamp", "85"], ["Chair", "61"]]


def test_stages_show_as_they_run_and_a_run_can_be_stopped_and_repeated(serve, visit):
    served, release = serve(model_name=LARGE_MODEL), threading.Event()
    user = visit(served)
    user.open_data()
    served.model.replies[:] = [lambda _: release.wait(60) and "SELECT MAX(revenue) FROM sales"] * 2
    user.send("what is the zorblat of frumious revenue")
    expect(user.answer.locator(".card.step")).to_contain_text("revenue")
    served.wait_until(lambda: len(served.model.replies) == 1)
    user.press("Stop")
    expect(user.answer).to_contain_text("Stopped before the end.")
    served.wait_until(lambda: served.audit()[-1]["outcome"] == "common.cancelled")
    release.set()
    user.press("Try again")
    expect(user.answer.locator(".key-figures dd")).to_have_text("120")


def test_a_recipe_runs_on_next_months_file(user):
    user.open_data()
    user.ask("total revenue by region")
    user.press("Save as recipe")
    user.press("Save")
    expect(user.dialog).to_have_count(0)
    user.open_data("region,product,revenue,sale_date\nWest,Desk,5,2026-03-01\nWest,Lamp,7,2026-03-02\n", "march.csv")
    user.open_tab("Recipes")
    user.press("Run")
    assert user.rows() == [["West", "12"]]
