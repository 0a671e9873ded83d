"""The notebook as a chapter: its text, its code, and what that printed and drew."""

import json
from collections.abc import Iterator
from typing import Any

from mrlab.bundle import bundled
from mrlab.site.markdown import as_text


def chapter() -> str:
    notebook = json.loads((bundled("docs") / "pride-and-prejudice.ipynb").read_bytes())
    _title, *cells = notebook["cells"]
    return "\n\n".join(block for cell in cells for block in _blocks(cell))


def _blocks(cell: dict[str, Any]) -> Iterator[str]:
    source = "".join(cell["source"])
    yield f"```python\n{source}\n```" if cell["cell_type"] == "code" else source
    for output in cell.get("outputs", ()):
        if "text" in output:
            yield f'```text title="Output"\n{"".join(output["text"]).rstrip()}\n```'
        elif image := output.get("data", {}).get("image/png"):
            address = f"data:image/png;base64,{''.join(image).strip()}"
            yield f"![{as_text(cell['metadata']['alt'])}]({address})"
