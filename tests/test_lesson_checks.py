"""A lesson's check fails each small change to its solution that gives a wrong result somewhere."""

import ast
import copy
import inspect
import linecache
import random
import re

import nbformat
import numpy as np
import pytest

import widget2048
from widget2048.guard.limits import Limits
from widget2048.guard.session import Session, run
from widget2048.teaching.check import read_exercise
from widget2048.teaching.checking.trial import Trial
from widget2048.values.equality import same

from .design import ROOT

# Inputs of our own, which know nothing of the lessons'. Each function takes a random.Random.


def row(r, length=None):
    return r.choices([0, 0, 2, 2, 4, 8, 1024], k=length or r.randint(0, 6))


def board(r, height=None, width=None):
    width = width or r.randint(1, 5)
    tiles = r.choice([[0, 2, 2, 4, 8], [2, 4, 8, 16, 32, 64]])
    return [r.choices(tiles, k=width) for _ in range(height or r.randint(1, 5))]


def numbers(r, fewest=0):
    return r.choices(range(-9, 10), k=r.randint(fewest, 9))


def with_ranges(r):
    values = numbers(r)
    places = range(len(values) + 1)
    return values, [tuple(sorted(r.choices(places, k=2))) for _ in range(r.randint(0, 12))]


def with_width(r):
    values = numbers(r, fewest=1)
    return values, r.randint(1, len(values))


def stack(r):
    height, width = r.randint(1, 4), r.randint(1, 4)
    return np.array([board(r, height, width) for _ in range(r.randint(1, 4))])


INPUTS = {
    "pack_two": lambda r: [row(r, 2)],
    "tiny_is_over": lambda r: [board(r, 2, 2)],
    "merge": lambda r: [widget2048.remove_zeros(row(r))],
    "move": lambda r: [board(r), r.choice(["left", "right", "up", "down"])],
    "merge_sorted": lambda r: [sorted(numbers(r)), sorted(numbers(r))],
    "linear_search": lambda r: [numbers(r), r.randint(-10, 10)],
    "binary_search": lambda r: [sorted(set(numbers(r))), r.randint(-10, 10)],
    "has_pair": lambda r: [sorted(numbers(r)), r.randint(-19, 19)],
    "range_sums": with_ranges,
    "best_window": with_width,
    "slide_left": lambda r: [np.array(board(r))],
    "move_in_place": lambda r: [np.array(board(r)), r.choice(["left", "right", "up", "down"])],
    "streaks": lambda r: [2 * np.array(row(r), int)],
    **dict.fromkeys(["room", "largest_places"], lambda r: [stack(r)]),
    **dict.fromkeys(["remove_zeros", "pack", "slide", "points"], lambda r: [row(r)]),
    **dict.fromkeys(["transpose", "is_over", "merge_rows", "spawn"], lambda r: [board(r)]),
    **dict.fromkeys(["selection_sort", "merge_sort", "running_totals"], lambda r: [numbers(r)]),
}
# A bot and a drawing have many right answers. test_notebooks.py has the mutants of on_key.
LEFT_OUT = {"my_bot", "draw_map", "draw_number", "on_key"}

OTHER_OPERATORS = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.Lt: [ast.LtE, ast.Gt, ast.NotEq],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
}


def changes_of(node, names):
    """Give each node that a slip might put in this one's place."""
    match node:
        case ast.Constant(bool(value)):
            yield ast.Constant(not value)
        case ast.Constant(int(value)):
            yield from (ast.Constant(value + 1), ast.Constant(value - 1))
        case ast.Name(name, ast.Load()) if name in names:
            yield from (ast.Name(other, ast.Load()) for other in sorted(names - {name}))
        case ast.Call(ast.Name("len")):
            yield from (ast.BinOp(node, op(), ast.Constant(1)) for op in (ast.Add, ast.Sub))
        case ast.Assign() | ast.AugAssign() | ast.If():
            yield ast.Pass()
        case ast.For(iter=ast.Name(name) as items):  # as many rounds as another list has items
            for other in sorted(names - {name}):
                loop = copy.copy(node)
                cut = f"[{ast.unparse(items)}[n] for n in range(len({other}))]"
                loop.iter = ast.parse(cut).body[0].value
                yield loop
        case _:
            yield from (other() for other in OTHER_OPERATORS.get(type(node), []))


class Change(ast.NodeTransformer):
    """Puts a node in the place of the one that is visited after so many others."""

    def __init__(self, place, new):
        self.left, self.new, self.visited = place, new, []

    def visit(self, node):
        self.visited.append(node)
        self.left -= 1
        return self.new if self.left == -1 else self.generic_visit(node)


def mutants_of(source):
    tree = ast.parse(source)
    names = {node.arg for node in ast.walk(tree) if isinstance(node, ast.arg)}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            names.add(node.id)
    listing = Change(-1, None)
    listing.visit(tree)
    for place, node in enumerate(listing.visited):
        for new in changes_of(node, names):
            yield ast.unparse(Change(place, new).visit(ast.parse(source)))


def define(source, variables):
    file = f"<{source}>"
    linecache.cache[file] = len(source), None, source.splitlines(True), file
    exec(compile(source, file, "exec"), variables)


def exercises_of(path):
    """Run a lesson, and give each solution's name and source, its check, and the variables then."""
    variables, solutions, checks = {"__name__": "__main__"}, {}, []
    for cell in nbformat.read(path, as_version=4).cells:
        takes_long = r"^%%|simulate\(.*000|HIDDEN|pyplot\."
        if cell.cell_type != "code" or re.search(takes_long, cell.source):
            continue
        source = re.sub(r"(?m)^(cost|watch|GameWidget)\(.*", "", cell.source)
        variables["note"] = lambda *given, **options: checks.append((given, options))
        define(source.replace("check(", "note("), variables)
        if "BEGIN SOLUTION" in cell.source:
            solutions[re.search(r"def (\w+)", cell.source)[1]] = cell.source
        while checks:
            (fn, *given), options = checks.pop()
            if fn.__name__ in solutions.keys() - LEFT_OUT:
                yield fn.__name__, solutions.pop(fn.__name__), (given, options), dict(variables)
    assert set(solutions) <= LEFT_OUT


def outcome(fn, arguments):
    """Give the result, which for a function that returns nothing is in its arguments."""
    arguments = copy.deepcopy(arguments)
    result = run(fn, arguments, Limits(lines=5000), seed=1)
    if result.problem:
        return result.problem.what
    return arguments if result.value is None else result.value


def shows_a_difference(name, mutant, solution):
    r = random.Random(2048)
    for arguments in (INPUTS[name](r) for _ in range(400)):
        expected, got = outcome(solution, arguments), outcome(mutant, arguments)
        if name == "spawn" and not isinstance(got, str):  # any empty cell will do
            expected, got = np.count_nonzero(expected), np.count_nonzero(got)
        if not same(got, expected):
            return arguments
    return None


@pytest.mark.slow
@pytest.mark.filterwarnings("ignore::SyntaxWarning", "ignore::DeprecationWarning")
@pytest.mark.parametrize("path", sorted(ROOT.glob("notebooks/[0-9]*")), ids=lambda path: path.stem)
def test_no_wrong_mutant_passes(path):
    survivors = []
    for name, source, (given, options), variables in exercises_of(path):
        call = inspect.signature(widget2048.check).bind(None, *given, **options)
        call.apply_defaults()
        needed = inspect.signature(read_exercise).parameters
        exercise = read_exercise(*map(call.arguments.get, needed))
        mutants = sorted(set(mutants_of(source)))
        assert len(mutants) > 3
        for mutant in mutants:
            changed = dict(variables)
            define(mutant, changed)
            # Most are wrong on our inputs, and the first case that the check fails settles those.
            wrong_on = shows_a_difference(name, changed[name], variables[name])
            if wrong_on is None:
                continue
            with Session(changed[name], seed=0, quiet=True) as session:
                trial = Trial(session)
                has_failed = any(trial.attempt(exercise, case) for case in exercise.cases)
            if not has_failed and widget2048.check(changed[name], *given, **options):
                survivors.append(f"{mutant}\n# is wrong on {wrong_on}")
    assert not survivors, "\n\n".join(survivors)
