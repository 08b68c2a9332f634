"""Retake docs/images/serve.png. Needs Playwright, and `chromium` on PATH.

python benchmarks/serve_screenshot.py [SENTENCE]
"""

import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright
from serve_load import server

TARGET = Path(__file__).parent.parent / "docs" / "images" / "serve.png"
SENTENCE = "A guard stands at every gate."
QUIET = "gpu quic background-networking component-update sync"


def main() -> None:
    chromium = shutil.which("chromium") or sys.exit("chromium is not on PATH")
    with server() as address, sync_playwright() as playwright:
        flags = [f"--disable-{name}" for name in QUIET.split()]
        browser = playwright.chromium.launch(executable_path=chromium, args=flags)
        page = browser.new_page(viewport={"width": 1040, "height": 500}, device_scale_factor=1.5)
        page.goto(address)
        page.get_by_label("A sentence").fill(" ".join(sys.argv[1:]) or SENTENCE)
        page.keyboard.press("Enter")
        page.wait_for_selector("#readings li", timeout=120_000)
        page.get_by_label("A sentence").blur()
        page.screenshot(path=TARGET, full_page=True)


if __name__ == "__main__":
    main()
