"""Takes the screenshots in docs/images: a real server, the example data, and the model that the settings name."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

IMAGES = Path(__file__).parents[1] / "docs" / "images"
# Each: the browser's language, the button for the example data, and the questions. Each opens a conversation.
SCENES = {
    "page.png": (
        "en-US",
        "Try the example data",
        ["Monthly profit by channel", "Each product line's share of sales", "Top 5 products by online sales in 2026"],
    ),
    "page-zh.png": (
        "zh-CN",
        "试用示例数据",
        ["各渠道每月的利润", "各产品线的销售额占比", "2026年线上销售额最高的5个商品"],
    ),
}


def photograph(browser, address, name):
    locale, example, questions = SCENES[name]
    page = browser.new_page(locale=locale, viewport={"width": 1280, "height": 836}, device_scale_factor=1.5)
    page.goto(address)
    page.get_by_role("button", name=example).click()
    for question in questions:
        page.locator(".conversations a").first.click()
        expect(page.locator(".overview")).to_be_visible()
        page.locator(".composer textarea").fill(question)
        page.keyboard.press("Enter")
        expect(page.locator(".answer .canvas svg")).to_be_visible()
    expect(page.locator(".conversations a")).to_have_count(len(questions) + 1)
    expect(page.locator(".model-banner")).to_be_empty()
    page.mouse.move(0, 0)
    page.evaluate("document.activeElement.blur()")
    page.screenshot(path=IMAGES / name)


def main():
    expect.set_options(timeout=300_000)
    command = [sys.executable, "-m", "sumwise", "serve", "--port", "0", "--json"]
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=shutil.which("chromium")) as browser,
    ):
        for name in SCENES:
            with (
                TemporaryDirectory() as home,
                subprocess.Popen(
                    command, env={**os.environ, "SUMWISE_HOME": home}, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
                ) as server,
            ):
                try:
                    photograph(browser, json.loads(server.stdout.readline())["address"], name)
                finally:
                    server.terminate()


if __name__ == "__main__":
    main()
