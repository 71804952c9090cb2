"""How nbdev turns a notebook into a page of the site; pyproject.toml names these steps."""

import ast

from nbdev.process import Processor
from nbdev.processors import exec_show_docs


class FoldExports(Processor):
    """Exported code is shown folded under its names, in place of nbdev's bare signatures."""

    def cell(self, cell):
        if cell.cell_type != "code" or "source" not in cell:
            return
        if cell.directives_.keys() & {"hide", "default_exp"}:
            del cell["source"]
        elif "export" in cell.directives_:
            names = [
                node.name for node in ast.parse(cell.source).body if hasattr(node, "name") and hasattr(node, "body")
            ]
            summary = ", ".join(f"`{name}`" for name in names) or "imports and constants"
            cell.source = f'#| code-fold: true\n#| code-summary: "Source: {summary}"\n{cell.source}'


class RunMarked(exec_show_docs):
    """Only pages with an `exec_doc` cell are run; all others show their stored outputs."""

    def begin(self):
        self.nb.has_docs_ = any("exec_doc" in cell.directives_ for cell in self.nb.cells)
        if self.nb.has_docs_:
            super().begin()

    def end(self):
        pass


class PlainHtml(Processor):
    """An HTML output would make Quarto load require.js and jQuery from the web. A raw block does not."""

    def cell(self, cell):
        for data in (output.get("data", {}) for output in cell.get("outputs", [])):
            if markup := "".join(data.pop("text/html", "")):
                data.setdefault("text/markdown", [f"````{{=html}}\n{markup}\n````"])
