"""Retake docs/images/serve.png, with the browser tests' Chromium.

python benchmarks/serve_screenshot.py
"""

import base64
import runpy
from pathlib import Path

from serve_load import server

ROOT = Path(__file__).parent.parent
TEXT = """\
1. Two judges scored every dive.
2. Archive unread letters and parcels."""
WIDTH = 1040


def main() -> None:
    page = runpy.run_path(str(ROOT / "tests/web/browsers.py"))["Page"]("chromium", ROOT / "build")
    with page.driver, server() as address:
        page.visit(address, WIDTH, device_pixel_ratio=1.5).enter("#text", TEXT)
        page.until(lambda: "to check" not in page.find("#summary", "sentences").text)
        page.click(".passage")
        page.find("#readings li")
        page.run("document.activeElement.blur(); scrollTo(0, 0)")
        height = page.run("return document.documentElement.scrollHeight")
        page.resize(WIDTH, height, device_pixel_ratio=1.5)
        taken = page.driver.browsing_context.capture_screenshot(page.driver.current_window_handle)
    (ROOT / "docs/images/serve.png").write_bytes(base64.b64decode(taken))


if __name__ == "__main__":
    main()
