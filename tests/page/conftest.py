"""Real Chromium on a real server. A console error or a request to anywhere else fails the test that caused it."""

import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from support.served import SALES, starter

PATIENCE_MS = 90_000
# Chromium reports every 4xx and 5xx reply in the console, also one that the page expects and explains.
REFUSED_REQUEST = "Failed to load resource: the server responded with a status of "

expect.set_options(timeout=PATIENCE_MS)


class User:
    """Someone at the page."""

    def __init__(self, page, served):
        self.page, self.served = page, served
        self.answer = page.locator(".turn").last
        self.dialog = page.get_by_role("dialog")
        self.problems, self.refusals = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.on("console", self._note_message)
        page.on("pageerror", lambda error: self.problems.append(str(error)))
        page.on("dialog", lambda dialog: self.problems.append(f"a script opened {dialog.message}"))
        page.context.route(lambda url: not url.startswith(f"{served.address}/"), self._block)
        page.goto(served.address)

    def _note_message(self, message):
        if message.text.startswith(REFUSED_REQUEST):
            self.refusals.append(int(message.text.removeprefix(REFUSED_REQUEST)[:3]))
        elif message.type == "error":
            self.problems.append(message.text)

    def _block(self, route):
        self.problems.append(f"a request to {route.request.url}")
        route.abort()

    def press(self, name, within=None):
        (within or self.page).get_by_role("button", name=name, exact=True).last.click()

    def choose(self, opener, item, within=None):
        (within or self.page).get_by_role("button", name=opener).last.click()
        self.page.get_by_role("menuitem", name=item).first.click()

    def open_tab(self, name):
        self.page.locator(".tabs").get_by_role("link", name=name).click()

    def pick(self, button, files):
        with self.page.expect_file_chooser() as chooser:
            self.press(button)
        chooser.value.set_files(
            [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
        )

    def open_data(self, content=SALES, name="sales.csv"):
        dataset_id = self.served.client().add(content, name)
        expect(self.page.locator("main > *")).to_be_visible()
        self.page.goto(f"{self.served.address}/#/{dataset_id}")
        expect(self.page.locator(".overview")).to_be_visible()
        return dataset_id

    def send(self, question):
        self.page.locator(".composer textarea").fill(question)
        self.page.keyboard.press("Enter")

    def ask(self, question):
        turns = self.page.locator(".turn").count()
        self.send(question)
        self.wait_for_turn(turns + 1)

    def wait_for_turn(self, number):
        expect(self.page.locator(".turn")).to_have_count(number)
        expect(self.page.locator(".send.stop")).to_have_count(0)

    def rows(self, within=None):
        rows = (within or self.answer).locator("tbody tr")
        expect(rows.first).to_be_visible()
        return rows.evaluate_all(
            "rows => rows.map(row => [...row.querySelectorAll('td:not(.opener)')].map(cell => cell.textContent))"
        )

    def download(self, item, within=None):
        with self.page.expect_download() as download:
            self.choose("Download", item, within or self.answer)
        return download.value


@pytest.fixture(scope="module")
def browser():
    """Not for the whole session: while Playwright runs, no other test can start an event loop."""
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")):
        pytest.skip("Chromium is not installed.")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium) as launched:
        yield launched


@pytest.fixture(scope="module")
def serve(tmp_path_factory):
    with starter(tmp_path_factory) as start:
        yield start


@pytest.fixture(scope="module")
def served(serve):
    return serve()


@pytest.fixture
def visit(browser, served):
    users = []
    with ExitStack() as contexts:

        def start(server=served, **options):
            options = {"locale": "en-US", "reduced_motion": "reduce", **options}
            users.append(User(contexts.enter_context(browser.new_context(**options)).new_page(), server))
            return users[-1]

        yield start
    assert [(user.problems, user.refusals) for user in users] == [([], [])] * len(users)


@pytest.fixture
def user(visit):
    return visit()
