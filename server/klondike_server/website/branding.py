"""The operator's own name, logo and pages."""

import io
import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import quote, unquote

from klondike_words.languages import tags


@dataclass(frozen=True)
class Page:
    title: str
    html: str


#: By a page's name in its address, and then by language. The one for any language is under "".
Pages = dict[str, dict[str, Page]]


@dataclass(frozen=True)
class Brand:
    name: str
    #: By size, as PNG. It is empty if the site has no logo of its own.
    icons: dict[int, bytes] = field(default_factory=dict)
    pages: Pages = field(default_factory=dict)

    @staticmethod
    def read(name: str, logo: Path | None, pages: Path | None) -> "Brand":
        return Brand(
            name, {size: icon_of(logo, size) for size in (192, 512)} if logo else {}, read_pages(pages)
        )

    def pages_in(self, tag: str) -> dict[str, Page]:
        return {
            name: each.get(tag) or each.get("") or next(iter(each.values()))
            for name, each in self.pages.items()
        }


def icon_of(logo: Path, size: int) -> bytes:
    from PIL import Image, ImageOps

    try:
        with Image.open(logo.expanduser()) as image:
            icon = ImageOps.pad(ImageOps.exif_transpose(image).convert("RGBA"), (size, size))
    except FileNotFoundError:
        raise ValueError(f"there is no file {logo}") from None
    except OSError:
        raise ValueError(f"{logo} cannot be read as a PNG, JPEG or WebP picture") from None
    icon.save(file := io.BytesIO(), "PNG")
    return file.getvalue()


def read_pages(folder: Path | None) -> Pages:
    if folder is None:
        return {}
    files = sorted(
        each for each in folder.expanduser().glob("[!.]*") if each.suffix.lower() in (".md", ".markdown")
    )
    if not files:
        raise ValueError(f"{folder} is not a folder with Markdown files, such as privacy.md")
    pages: Pages = {}
    for file in files:
        name, tag = _name_and_language(file)
        pages.setdefault(_address_of(name), {})[tag] = _page(file, name)
    return pages


def _name_and_language(file: Path) -> tuple[str, str]:
    name, _, ending = file.stem.rpartition(".")
    tag = next((each for each in tags() if name and each.lower() == ending.lower().replace("_", "-")), "")
    return name if tag else file.stem, tag


def _address_of(name: str) -> str:
    return quote(name.lower().replace(" ", "-"))


def _link_to_page(link: str) -> str:
    """Pages link to each other by the names of their files."""
    path, mark, fragment = link.partition("#")
    if not re.fullmatch(r"(\./)?[^/:]+\.(md|markdown)", path, re.IGNORECASE):
        return link
    return _address_of(_name_and_language(Path(unquote(path)))[0]) + mark + fragment


def _page(file: Path, name: str) -> Page:
    from markdown_it import MarkdownIt

    try:
        text = file.read_text("utf-8-sig")
    except UnicodeDecodeError:
        raise ValueError(f"{file} is not in UTF-8, so save it again with that encoding") from None
    except OSError as error:
        raise ValueError(f"{file} cannot be read: {error.strerror}") from None
    markdown = MarkdownIt("js-default")  # it has tables, and shows raw HTML as text
    tokens = markdown.parse(text)
    for link in (child for token in tokens for child in token.children or () if child.type == "link_open"):
        link.attrs["href"] = _link_to_page(str(link.attrs["href"]))
    has_heading = tokens and tokens[0].type == "heading_open"
    title = "".join(each.content for each in tokens[1].children or ()) if has_heading else ""
    return Page(
        title or name.replace("-", " ").capitalize(), markdown.renderer.render(tokens, markdown.options, {})
    )
