"""The output that holds the steps.

A stepper is plain output, and not a widget. Its HTML holds every step and the code that shows them,
so it needs no kernel, lasts as long as its cell's output, and leaves nothing else in a notebook.
"""

import base64
import hashlib
import json
import secrets
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import Any

from ....drawing.png import Bundle, bundle, image_tag
from ....ui.page import script_of, style_of
from ..recording.traces import Trace
from .film import film_of
from .picture import draw_last_step

PAGE = Path(__file__).with_name("page")


class Stepper:
    """What `watch` gives."""

    def __init__(self, recorded: Trace) -> None:
        self._trace = recorded
        self._display_id = ""

    def close(self) -> None:
        """Remove the stepper from the notebook."""
        if self._display_id:
            self._publish(({}, {}), update=True)

    def __repr__(self) -> str:
        return self._trace.text()

    def _repr_mimebundle_(self, **_: object) -> Bundle:
        last = draw_last_step(self._trace)
        data, metadata = bundle(repr(self), last)
        # Where no script may run, as in a notebook that is not trusted, this picture is left.
        still = image_tag(last, self._trace.steps[-1].note)
        return data | {"text/html": _element(film_of(self._trace), still)}, metadata

    def _ipython_display_(self) -> None:
        """Show it under an id, by which `close` can find it."""
        self._display_id = self._display_id or secrets.token_hex(8)
        self._publish(self._repr_mimebundle_())

    def _publish(self, shown: Bundle, **options: bool) -> None:
        from IPython.display import publish_display_data

        publish: Callable[..., None] = publish_display_data
        publish(*shown, transient={"display_id": self._display_id}, **options)


def _element(film: dict[str, Any], still: str) -> str:
    """Give the HTML: an element with the packed film, and the script that brings it to life."""
    code = script_of(PAGE / "stepper.js")
    style = json.dumps(style_of(PAGE / "stepper.css"))
    # One page may hold steppers of several releases, so the tag is named after its code.
    tag = f"w2048-stepper-{hashlib.sha256((code + style).encode()).hexdigest()[:8]}"
    text = json.dumps(film, separators=(",", ":"))
    packed = base64.b64encode(zlib.compress(text.encode())).decode()
    script = f'(() => {{\n{code}\ndefineStepper("{tag}", {style});\n}})();'
    return f'<{tag} data-steps="{packed}">{still}</{tag}>\n<script>{script}</script>'
