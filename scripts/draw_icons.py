"""Draw the home-screen icons from icon.svg. Phones want them as PNG, filled to the edge."""

import shutil
from pathlib import Path

from playwright.sync_api import sync_playwright

STATIC = Path(__file__).resolve().parent.parent / "clients/web/klondike_web/static"
# A launcher may crop all but the middle four fifths.
PAGE = '<body style="margin: 0; background: #14573f"><div style="margin: 10vw; line-height: 0">{}</div>'


def main() -> None:
    with sync_playwright() as playwright:
        chromium = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=chromium)
        for size in (192, 512):
            page = browser.new_page(viewport={"width": size, "height": size})
            page.set_content(PAGE.format((STATIC / "icon.svg").read_text("utf-8")))
            page.screenshot(path=STATIC / f"icon-{size}.png")


if __name__ == "__main__":
    main()
