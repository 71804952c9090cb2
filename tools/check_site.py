"""Fails if the built site has a broken link or a formula left as TeX, or loads anything from the web."""

import sys
from html.parser import HTMLParser
from pathlib import Path
from urllib.parse import unquote, urlsplit


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.path, self.faults, self.links = path, [], 0
        self.feed(path.read_text(encoding="utf-8"))

    def handle_starttag(self, tag, attributes):
        attributes = dict(attributes)
        if "math" in (attributes.get("class") or "").split():
            self.faults.append("a formula that is not MathML")
        url = urlsplit(attributes.get("src") or attributes.get("href") or "")
        if url.netloc and tag != "a":
            self.faults.append(f"loads {url.geturl()}")
        elif url.path and not url.scheme:
            self.links += 1
            if url.path.startswith("/") or not (self.path.parent / unquote(url.path)).exists():
                self.faults.append(f"links to {url.path}")


if __name__ == "__main__":
    pages = [Page(path) for path in sorted(Path(sys.argv[1]).rglob("*.html"))]
    faults = [f"{page.path}: {fault}" for page in pages for fault in page.faults]
    print(f"{len(pages)} pages, {sum(page.links for page in pages)} links, {len(faults)} faults")
    sys.exit("\n".join(faults) or not pages)
