"""Hints for a result that is a NumPy array, or should be one."""

from typing import Any

from ...values.equality import same
from ...values.kinds import is_array, is_list, is_number, is_truth_value

NOT_IN_PLACE = (
    "The array that was given ends as it began. In place means changing its own cells. "
    "`a[:] = ...` does that, while `a = ...` only gives the name to another value."
)
SLICES_ARE_VIEWS = "A slice of an array is a view of the same cells. For a copy, write .copy()."
# For NumPy's errors, by some of their words.
_ERROR_HINTS = {
    "broadcast": "Two shapes do not fit. Line them up at the right: each pair of lengths must be "
    "equal, or one of them 1. keepdims=True keeps an axis that sum or max would drop.",
    "is out of bounds for array of dimension": "That array has no such axis. "
    "sum and max drop their axis, and the later ones are then numbered anew.",
    "truth value of an array": "`if`, `and`, `or` and `not` need one True or False. "
    "Use .any() or .all(), or combine masks with &, | and ~.",
    "cannot resize": "The resize method refuses to run while a check follows your variables. "
    "Make a new array, as np.pad and np.append do.",
}


def error_hint(error: BaseException | None) -> str | None:
    if isinstance(error, ValueError):
        for words, hint in _ERROR_HINTS.items():
            if words in str(error):
                return hint
    return None


def as_array(value: Any) -> Any:
    """Give a list as an array, or None if it is no list or its rows are uneven."""
    import numpy as np

    try:
        return np.asarray(value) if is_list(value) else None
    except ValueError:
        return None


def wrong_shape_hint(expected: Any, got: Any) -> str | None:
    """Say how a shape is wrong, or give None if it is right or there is no shape to speak of."""
    if is_array(got) and got.ndim and (is_number(expected) or is_truth_value(expected)):
        return f"The result should be a single value, and yours is an array of shape {got.shape}."
    if not is_array(expected) or not expected.ndim:
        return None
    if is_number(got) or is_truth_value(got):
        return (
            f"The result should be an array of shape {expected.shape}, and yours is one value. "
            "With no axis=, functions such as sum and max give one value for all the cells."
        )
    got = as_array(got)
    if got is None or got.shape == expected.shape:
        return None
    hint = f"The shape is wrong: it should be {expected.shape}, and yours is {got.shape}."
    if got.ndim != expected.ndim and expected.size and same(got.squeeze(), expected.squeeze()):
        hint += " The values are correct, and only the axes of length 1 differ."
    return hint


def mask_hint(expected: Any, got: Any) -> str | None:
    """Speak of a result that has numbers in place of a mask's True and False."""
    if not is_array(expected) or expected.dtype.kind != "b":
        return None
    got = as_array(got)
    if got is None or got.dtype.kind not in "iuf":
        return None
    return (
        "The result should be a mask of True and False, and yours has numbers. Even 0 and 1 index "
        "differently: a[mask] keeps the cells where it is True, and a[[0, 1]] takes cells 0 and 1."
    )


def dtype_hint(expected: Any, got: Any) -> str:
    """Give a sentence on an overflow or on lost fractions, or ""."""
    if not is_array(got) and not is_array(expected) and type(got).__module__ != "numpy":
        return ""
    right, wrong = as_array([expected]), as_array([got])
    if right is None or wrong is None or right.shape != wrong.shape:
        return ""
    if right.dtype.kind not in "iuf" or wrong.dtype.kind not in "iuf":
        return ""
    if hasattr(got, "dtype") and wrong.dtype.kind in "iu":
        return _too_narrow_hint(right, wrong.dtype)
    return _cut_off_hint(right, wrong)


def _has_fractions(numbers: Any) -> bool:
    import numpy as np

    return not np.allclose(numbers, np.round(numbers), rtol=0, equal_nan=True)


def _too_narrow_hint(right: Any, dtype: Any) -> str:
    """Say why no array of these ints can hold the result."""
    import numpy as np

    right = right[np.isfinite(right)]
    if _has_fractions(right):
        return f"Yours has the dtype {dtype}, which holds whole numbers, and loses their fractions."
    lowest, highest = np.iinfo(dtype).min, np.iinfo(dtype).max
    for number in right.tolist():
        if not lowest <= number <= highest:
            return (
                f"That is an overflow: yours has the dtype {dtype}, which holds only {lowest} to "
                f"{highest}, and so cannot hold {number}."
            )
    return ""


def _cut_off_hint(right: Any, wrong: Any) -> str:
    import numpy as np

    is_cut_off = (wrong == np.trunc(right)).all() or (wrong == np.floor(right)).all()
    if is_cut_off and _has_fractions(right):
        return "Your numbers have lost their fractions, as they do in an array of ints, or by //."
    return ""
