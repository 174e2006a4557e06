"""Draw the home-screen icons from art/icon.svg, in Chromium.

python -m scripts.draw_icons
"""

from pathlib import Path

from tests.browser.chromium import chromium

ART = Path(__file__).parents[1] / "src" / "brelan" / "web" / "art"
CLOTH = "#14603f"
# A name's size in pixels, the share of it that the drawing takes, and what lies behind.
ICONS = {
    "icon-192": (192, 1.0, "none"),
    "icon-512": (512, 1.0, "none"),
    "icon-maskable": (512, 0.72, CLOTH),  # A launcher may cut all but a circle of 80%.
    "icon-apple": (180, 0.88, CLOTH),  # iOS rounds the corners, and turns transparency black.
}


def main() -> None:
    drawing = (ART / "icon.svg").read_text("utf-8")
    with chromium() as browser:
        page = browser.new_page()
        for name, (size, share, behind) in ICONS.items():
            page.set_viewport_size({"width": size, "height": size})
            page.set_content(
                f"<style>body {{ margin: 0; background: {behind} }}"
                f"svg {{ display: block; scale: {share} }}</style>{drawing}"
            )
            page.screenshot(path=ART / f"{name}.png", omit_background=True)


if __name__ == "__main__":
    main()
