"""What pytest does differently for a notebook that uses widget2048. It is loaded by itself."""

from typing import Any

import pytest

OUR_HTML = ("<w2048-", '<div class="w2048-')


def pytest_runtest_setup(item: pytest.Item) -> None:
    if type(item).__module__ == "nbval.plugin":
        _compare_without_our_html(item)


def _compare_without_our_html(cell: Any) -> None:
    """Our HTML holds pictures, code and Python's own words, which differ between versions. The
    text beside it is steady, and nbval compares that.
    """
    compare = cell.compare_outputs

    def without_ours(outputs: list[Any]) -> list[Any]:
        for output in outputs:
            if output.get("data", {}).get("text/html", "").startswith(OUR_HTML):
                del output["data"]["text/html"]
        return outputs

    cell.compare_outputs = lambda new, stored: compare(without_ours(new), without_ours(stored))
