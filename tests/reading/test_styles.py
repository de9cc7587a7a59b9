"""Print any board in any style, and get that board or an error."""

import random
from dataclasses import dataclass, replace

from hypothesis import assume, given, settings
from hypothesis import strategies as st

from widget2048 import Board

CHOICES = {
    "empty": ["0", ".", "-", "_", "*", "None", " "],
    "delimiter": [" ", ",", ", ", ";", "\t", "|", " | ", "│"],
    "place": ["between", "after", "before", "outside", "around"],
    "cell": ["{}", "{:>5}", "{:<5}", "{:^6}", "\x1b[1;33m{:>5}\x1b[0m"],
    "rule": ["", "", "-", "=", "*", "_", "- ", "* ", "+"],
    "ruled": ["outside", "between", "everywhere"],
    "side": ["", "", "", "* ", "| "],
    "trim": [str, str.rstrip],
    "start": ["", "", "\x1b[2J\x1b[H", "\x1bc", "Score: 8\n", "\n"],
}


@dataclass
class Style:
    empty: str
    delimiter: str
    place: str
    cell: str
    rule: str
    ruled: str
    side: str
    trim: object
    start: str

    def line(self, row):
        cells, mark = [self.cell.format(x or self.empty) for x in row], self.delimiter
        before = mark * (self.place in ("before", "outside", "around"))
        after = mark * (self.place in ("after", "outside", "around"))
        inside = (mark * (1 + (self.place == "around"))).join(cells)
        return self.side + before + inside + after + self.side[::-1]

    def printed(self, rows):
        lines = [self.line(row) for row in rows]
        rule = self.rule * len(self.line([2] * len(rows[0])))
        if self.rule == "+":
            rule = "+" + "-----+" * len(rows[0])
        elif len(self.rule) == 2:
            rule = self.rule * (len(rows[0]) + 2 * bool(self.side))
        if rule and self.ruled != "outside":
            lines = [part for line in lines for part in (rule, line)][1:]
        if rule and self.ruled != "between":
            lines = [rule, *lines, rule]
        return self.start + "\n".join(map(self.trim, lines))

    def hides_cells(self, rows):
        """Whether the text may also be, to the letter, a plain print of another board."""
        edges = rows[0], rows[-1], [row[0] for row in rows], [row[-1] for row in rows]
        if self.empty != " ":
            return self.empty in self.rule + self.side and len(rows) != len(rows[0])
        if self.delimiter == " ":
            return not all(map(any, edges)) or self.cell == "{}"
        is_plain = self.delimiter not in "| │" and self.place != "between"
        return len(rows) != len(rows[0]) and (is_plain or not all(map(any, edges)))


@st.composite
def boards(draw):
    chance = random.Random(draw(st.integers()))
    side = chance.choice([2, 3, 4, 4, 5])
    width, filled = chance.choice([side, side, chance.randint(2, 5)]), chance.choice([0.3, 0.7, 1])
    tiles = chance.choice([[2, 4, 8], [2, 16, 128, 1024]])
    rows = [
        [chance.choice(tiles) * (chance.random() < filled) for _ in range(width)]
        for _ in range(side)
    ]
    assume(any(map(any, rows)))
    style = Style(**{name: chance.choice(options) for name, options in CHOICES.items()})
    return rows, style if style.delimiter == " " else replace(style, side="")


def test_a_print_is_read_right_or_refused_and_many_are_read():
    were_read = []

    @settings(max_examples=3000)
    @given(boards())
    def read(case):
        rows, style = case
        assume(not style.hides_cells(rows))
        try:
            board = Board(style.printed(rows))
        except ValueError:
            board = None
        were_read.append(board is not None)
        assert board is None or board == rows

    read()
    assert sum(were_read) / len(were_read) > 0.45  # many of these styles leave a real doubt
