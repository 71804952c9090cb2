"""Writes README.md from nbs/index.ipynb. nbdev's own command needs Quarto, which the tests do without."""

from pathlib import Path

import nbformat

ROOT = Path(__file__).parents[1]


def readme():
    parts = ["<!-- Written by `make export` from nbs/index.ipynb: edit that file. -->"]
    for cell in nbformat.read(ROOT / "nbs/index.ipynb", 4).cells:
        if cell.cell_type == "markdown":
            parts.append(cell.source.replace("](../", "](\0").replace("](", "](nbs/").replace("nbs/\0", ""))
        elif "| hide" not in cell.source:
            parts.append(f"```python\n{cell.source}\n```")
            parts += [f"```\n{output.text.rstrip()}\n```" for output in cell.outputs if "text" in output]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    (ROOT / "README.md").write_text(readme(), encoding="utf-8")
