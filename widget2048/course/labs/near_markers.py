"""Refuse lines that are meant to hide something, but are not our markers."""

import re
from difflib import get_close_matches

from .markup import Line

_OTTERS_SOLUTION = re.compile(r"#\s*SOLUTION( NO PROMPT)?\s*$|\*\*SOLUTION:?\*\*")
_OTTERS_HIDDEN = re.compile(r"#\s*HIDDEN( TESTS?)?[\s#]*$")
_OTTERS_HIDDEN_CELL = re.compile(r"\s*#+\s*hidden(\s*tests?)?[\s#]*", re.IGNORECASE)

_OPENING = ["BEGIN", "START"]
_CLOSING = ["END", "STOP"]
_SECRETS = ["SOLUTION", "ANSWER", "HIDDEN", "HIDE", "SECRET", "SCHEME"]
_OTHER_WORDS = ["TEST", "MARK", "MARKING", "MODEL", "CODE", "YOUR", "MY", "THE", "OF", "HERE"]
_VOCABULARY = _OPENING + _CLOSING + _SECRETS + _OTHER_WORDS
_LIKENESS = 0.75  # "SOLUTON" and "HIDEN" are this like the word that was meant

_ADVICE = (
    "would hide nothing from students. Put a solution between ### BEGIN SOLUTION and "
    "### END SOLUTION, and a hidden test between ### BEGIN HIDDEN TESTS and ### END HIDDEN TESTS"
)


def refuse_near_markers(lines: list[Line], is_code: bool) -> None:
    """Raise ValueError if a visible line is Otter's marker, or a misspelling of ours."""
    visible = [line.text for line in lines if not line.region and line.text.strip()]
    suspects = [text for text in visible if _OTTERS_SOLUTION.search(text)]
    if is_code:
        suspects += [text for text in visible if _OTTERS_HIDDEN.search(text)]
        suspects += [text for text in visible[:1] if _is_otters_first_line(text, lines)]
        visible = [text for text in visible if text.lstrip().startswith("#")]
    suspects += _misspelt_markers(visible)
    if suspects:
        raise ValueError(f'"{suspects[0].strip()}" {_ADVICE}')


def _is_otters_first_line(text: str, lines: list[Line]) -> bool:
    """Say whether this line hides its cell in Otter. Above our own markers it is only a title."""
    has_regions = any(line.region for line in lines)
    return bool(_OTTERS_HIDDEN_CELL.fullmatch(text)) and not has_regions


def _misspelt_markers(texts: list[str]) -> list[str]:
    """Find the lines that read like a marker: any in capitals, and a pair in small letters."""
    opening = [text for text in texts if _reads_like_a_marker(text, _OPENING)]
    closing = [text for text in texts if _reads_like_a_marker(text, _CLOSING)]
    if opening and closing:
        return opening
    return [text for text in opening + closing if text.isupper()]


def _reads_like_a_marker(text: str, edges: list[str]) -> bool:
    """Say whether a line has one of these edges, names a secret, and says nothing else."""
    spaced = re.sub(r"\b(BEGIN|START|END)(?=[A-Z]{4})", r"\1 ", text.upper())
    meant = set()
    for word in re.findall(r"[^\W\d_]+", spaced):
        alike = get_close_matches(word, _VOCABULARY, n=1, cutoff=_LIKENESS)
        if not alike:
            return False
        meant.add(alike[0])
    names_a_secret = not meant.isdisjoint(_SECRETS) or ("TEST" in meant and text.isupper())
    return names_a_secret and not meant.isdisjoint(edges)
