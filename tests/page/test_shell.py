import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect
from support.scripted import ScriptedModel
from support.served import TOKENS

import sumwise.server

SCRIPTS = Path(sumwise.server.__file__).parent / "static" / "js"
TOO_WIDE = (
    "[document.documentElement, document.querySelector('main')].some(each => each.scrollWidth > each.clientWidth)"
)
UNNAMED_CONTROLS = """[...document.querySelectorAll("button, a, input, select, textarea")]
    .filter(each => !(each.textContent.trim() || each.ariaLabel || each.labels?.length)).map(each => each.outerHTML)"""


def test_every_text_is_there_in_both_languages(user):
    texts = user.page.evaluate("import('./static/js/base/texts.js').then(module => module.TEXTS)")
    used = {key for path in SCRIPTS.rglob("*.js") for key in re.findall(r'\bt\("([^"]+)"', path.read_text("utf-8"))}
    assert len(used) > 100 and not used - texts.keys()
    for key, (english, chinese) in texts.items():
        assert set(re.findall(r"\{(\w+)", english)) >= set(re.findall(r"\{(\w+)", chinese)), key


def test_the_api_docs_work_offline(user):
    user.page.goto(f"{user.served.address}/docs")
    user.page.get_by_text("/health", exact=True).click()
    user.press("Try it out")
    user.press("Execute")
    expect(user.page.locator(".live-responses-table")).to_contain_text('"status": "ok"')


def test_chinese_on_a_dark_phone(visit):
    user = visit(locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 720})
    page = user.page
    user.press("试用示例数据")
    page.locator(".suggestions button").first.click()
    expect(user.answer.locator(".canvas svg")).to_contain_text("华东")
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(20, 23, 28)"
    for tab, view in (("提问", ".turn"), ("数据", ".figures"), ("术语表", ".field-grid"), ("配方", ".empty")):
        user.open_tab(tab)
        expect(page.locator(view)).to_be_visible()
        assert not page.evaluate(TOO_WIDE) and page.evaluate(UNNAMED_CONTROLS) == []

    user.press("数据和对话")
    user.choose("外观", "浅色")
    user.press("English")
    page.reload()
    expect(page.get_by_role("heading", name="Recipes")).to_be_visible()
    assert page.evaluate("getComputedStyle(document.body).backgroundColor") == "rgb(247, 248, 250)"


def test_the_keyboard_alone_reaches_a_chip_and_the_rows(user):
    page, keyboard = user.page, user.page.keyboard

    def tab_to(words, key):
        for _ in range(60):
            if words in page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.textContent")[:40]:
                return keyboard.press("Enter")
            keyboard.press(key)
        pytest.fail(f"The keyboard never reached {words}.")

    user.open_data()
    keyboard.type("total revenue by region\n")
    user.wait_for_turn(1)
    tab_to("Measure", "Shift+Tab")
    tab_to("average", "ArrowDown")
    user.wait_for_turn(2)
    assert user.rows()[0] == ["East", "100"]
    tab_to("See the rows", "Shift+Tab")
    assert user.rows(user.dialog)[0][0] == "North"
    keyboard.press("Escape")
    expect(user.answer.locator(".opener button").last).to_be_focused()


def test_the_download_shows_its_progress_while_the_rest_works(serve, visit, monkeypatch):
    model, may_end = ScriptedModel(small=True), threading.Event()

    def prepare(run):
        run.progress("Downloading the model", 3, 10)
        may_end.wait(120)

    model.prepare = prepare
    monkeypatch.delenv("SUMWISE_MODEL")
    monkeypatch.setattr("sumwise.models.choose.choose_model", lambda *_: model)
    user = visit(serve(model_name=None))
    banner = user.page.locator(".model-banner")
    expect(banner).to_contain_text("Downloading the model30%")
    user.open_data()
    user.ask("total revenue")
    expect(user.answer.locator(".key-figures dd")).to_have_text("351")
    expect(banner).to_contain_text("30%")
    may_end.set()
    expect(banner).to_be_empty()


def test_choosing_an_online_model_says_that_data_leaves(serve, visit):
    user = visit(serve())
    user.press("Data stays on this computer")
    # The name says that it runs in a cloud; its address is still the test's own server.
    user.page.get_by_label("Or type a model's name").fill("openai/large-cloud")
    user.press("Use this model")
    expect(user.page.locator(".privacy")).to_have_text("Data goes to an online model")


def test_a_server_with_tokens_asks_for_one(serve, visit):
    served = serve(tokens=True)
    served.client("ana").add(name="hers.csv")
    served.client("bo").add(name="his.csv")
    user = visit(served)
    token = user.page.get_by_label("Access token")
    token.fill("wrong")
    token.press("Enter")
    expect(user.page.get_by_role("alert")).to_contain_text("not valid")
    assert user.refusals.pop() == 401
    token.fill(TOKENS["ana"])
    token.press("Enter")
    expect(user.page.locator(".entry")).to_have_text(["hers"])
    user.press("Sign out ana")
    expect(token).to_be_visible()
