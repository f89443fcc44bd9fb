"""A preview's picture. It is drawn in a worker, so only that process pays for the imaging library."""

import io
import textwrap
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from PIL.Image import Image

WIDTH, HEIGHT = 1200, 630
_FELT, _GOLD, _PAPER, _RED = "#0f4f36", "#f2c14e", "#fffdf7", "#b3202c"
_MARGIN, _TEXT_WIDTH, _LOGO = 70, 690, 84


def draw(headline: str, detail: str, site_name: str, logo: bytes | None) -> bytes:
    from PIL import Image, ImageDraw, ImageFont

    picture = Image.new("RGB", (WIDTH, HEIGHT), _FELT)
    for rank, angle, left, top in (("Q", 16, 740, 170), ("K", 2, 860, 150), ("A", -13, 910, 160)):
        card = _card(rank).rotate(angle, Image.Resampling.BICUBIC, expand=True)
        picture.paste(card, (left, top), card)
    pen = ImageDraw.Draw(picture)
    if logo:
        mark = Image.open(io.BytesIO(logo)).resize((_LOGO, _LOGO))
        picture.paste(mark, (_MARGIN, _MARGIN - 16), mark)
    if site_name.isascii():  # the font has nothing else
        pen.text(
            (_MARGIN + (_LOGO + 20 if logo else 0), _MARGIN), site_name, _GOLD, ImageFont.load_default(44)
        )
    for text, size, usual, top in ((headline, 84, 16, 180), (detail, 36, 38, 490)):
        letters = max(usual, min(max(map(len, text.split()), default=0), 2 * usual))  # words stay whole
        lines = textwrap.fill(text, letters, max_lines=3 if size > 50 else 2, placeholder="...")
        width = pen.multiline_textbbox((0, 0), lines, ImageFont.load_default(size))[2]
        font = ImageFont.load_default(size * min(_TEXT_WIDTH / max(width, 1), 1))
        pen.multiline_text((_MARGIN, top), lines, _PAPER, font, spacing=12)
    file = io.BytesIO()
    picture.save(file, "PNG")
    return file.getvalue()


def _card(rank: str) -> "Image":
    """Always the same three, so no picture can tell of a deal."""
    from PIL import Image, ImageDraw, ImageFont

    card = Image.new("RGBA", (420, 600))
    pen = ImageDraw.Draw(card)
    pen.rounded_rectangle((2, 2, 417, 597), 36, _PAPER, "#c9c2ad", 4)
    pen.text((34, 16), rank, _RED, ImageFont.load_default(130))
    pen.polygon([(210, 190), (310, 340), (210, 490), (110, 340)], _RED)
    return card.reduce(2)
