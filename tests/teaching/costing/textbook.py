"""Functions from a textbook's table of contents, each with the growth that the book gives it.

Memory counts the result, and not the input. A growth between two names takes the larger.
"""

import bisect
import heapq
import itertools
import math
from collections import Counter, deque
from functools import cache

BOOK = []


def costs(steps, memory, inputs="lists"):
    def noted(fn):
        BOOK.append((fn, inputs, steps, memory))
        return fn

    return noted


def searches(n):
    values = list(range(0, 2 * n, 2))
    return [(values, target) for target in (-1, n, 2 * n)]


def number(n):
    return [n]


@costs("n", "1", searches)
def linear_search(values, target):
    for i, value in enumerate(values):
        if value == target:
            return i
    return -1


@costs("log n", "1", searches)
def binary_search(values, target):
    low, high = 0, len(values)
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if values[middle] < target else (low, middle)
    return low if target in values[low : low + 1] else -1


@costs("log n", "log n", searches)
def recursive_search(values, target):
    def between(low, high):
        if low > high:
            return -1
        middle = low + (high - low) // 2
        if values[middle] == target:
            return middle
        return between(middle + 1, high) if values[middle] < target else between(low, middle - 1)

    return between(0, len(values) - 1)


@costs("log n", "1", searches)
def bisected(values, target):
    i = bisect.bisect_left(values, target)
    return i if i < len(values) and values[i] == target else -1


@costs("log n", "1", searches)
def galloping_search(values, target):
    end = 1
    while end < len(values) and values[end] < target:
        end *= 2
    i = bisect.bisect_left(values, target, end // 2, min(end + 1, len(values)))
    return i if values[i : i + 1] == [target] else -1


@costs("n", "1", searches)
def jump_search(values, target):
    stride, start = math.isqrt(len(values)) or 1, 0
    while start + stride < len(values) and values[start + stride] <= target:
        start += stride
    return next((i for i in range(start, len(values))[:stride] if values[i] == target), -1)


@costs("n", "n", searches)
def sliced_search(values, target):
    if len(values) < 2:
        return values == [target]
    middle = len(values) // 2
    return sliced_search(values[middle:] if values[middle] <= target else values[:middle], target)


@costs("n", "1", searches)
def two_sum(values, target):
    left, right = 0, len(values) - 1
    while left < right and values[left] + values[right] != target:
        left, right = (
            (left + 1, right) if values[left] + values[right] < target else (left, right - 1)
        )
    return left < right


@costs("n^2", "1")
def selection_sort(values):
    for i in range(len(values)):
        least = min(range(i, len(values)), key=lambda k: values[k])
        values[i], values[least] = values[least], values[i]


@costs("n^2", "1")
def bubble_sort(values):
    swapped = True
    while swapped:
        swapped = False
        for i in range(len(values) - 1):
            if values[i] > values[i + 1]:
                values[i], values[i + 1], swapped = values[i + 1], values[i], True


@costs("n^2", "n")
def binary_insertion_sort(values):
    result = []
    for value in values:
        bisect.insort(result, value)
    return result


@costs("n^2", "n")
def sort_by_removing(values):
    result = []
    while values:
        result.append(min(values))
        values.remove(result[-1])
    return result


@costs("n log n", "n")
def merge_sort(values):
    if len(values) < 2:
        return list(values)
    left, right = (deque(merge_sort(half)) for half in (values[::2], values[1::2]))
    result = []
    while left and right:
        result.append((left if left[0] <= right[0] else right).popleft())
    return [*result, *left, *right]


@costs("n^2", "n")
def merge_sort_by_popping(values):
    if len(values) < 2:
        return list(values)
    middle, result = len(values) // 2, []
    left, right = merge_sort_by_popping(values[:middle]), merge_sort_by_popping(values[middle:])
    while left and right:
        result.append(left.pop(0) if left[0] <= right[0] else right.pop(0))
    return result + left + right


@costs("n log n", "n")
def bottom_up_merge_sort(values):
    runs = [[value] for value in values]
    while len(runs) > 1:
        runs = [list(heapq.merge(*runs[i : i + 2])) for i in range(0, len(runs), 2)]
    return runs[0] if runs else []


@costs("n^2", "n^2")
def quicksort(values):
    if not values:
        return []
    first, *rest = values
    smaller, larger = [x for x in rest if x < first], [x for x in rest if x >= first]
    return [*quicksort(smaller), first, *quicksort(larger)]


def sift(values, root, end):
    while (child := 2 * root + 1) < end:
        child += child + 1 < end and values[child] < values[child + 1]
        if values[root] >= values[child]:
            return
        values[root], values[child], root = values[child], values[root], child


@costs("n log n", "1")
def heapsort(values):
    for root in reversed(range(len(values) // 2)):
        sift(values, root, len(values))
    for end in range(len(values) - 1, 0, -1):
        values[0], values[end] = values[end], values[0]
        sift(values, 0, end)


@costs("n log n", "n")
def library_heapsort(values):
    heap = values.copy()
    heapq.heapify(heap)
    return [heapq.heappop(heap) for _ in values]


@costs("n", "n")
def counting_sort(values):
    counts = Counter(values)
    return [x for x in range(min(values), max(values) + 1) for _ in range(counts[x])]


@costs("n^3", "log n")
def stooge_sort(values, low=0, high=None):
    high = len(values) - 1 if high is None else high
    if values[low] > values[high]:
        values[low], values[high] = values[high], values[low]
    if third := (high - low + 1) // 3:
        for start, end in ((low, high - third), (low + third, high), (low, high - third)):
            stooge_sort(values, start, end)


@costs("n", "1")
def kadane(values):
    best = ending_here = 0
    for value in values:
        ending_here = max(0, ending_here + value)
        best = max(best, ending_here)
    return best


@costs("n^3", "n")
def largest_sum_by_force(values):
    return max(sum(values[i:j]) for i in range(len(values)) for j in range(i, len(values) + 1))


@costs("n^3", "1")
def three_sum(values):
    return sum(a + b + c == 0 for a, b, c in itertools.combinations(values, 3))


@costs("n", "1")
def majority(values):
    leader, lead = None, 0
    for value in values:
        leader, lead = (value, 1) if not lead else (leader, lead + (1 if value == leader else -1))
    return leader if 2 * values.count(leader) > len(values) else None


@costs("n^2", "1")
def mode(values):
    return max(values, key=values.count)


@costs("n", "n")
def prefix_sums(values):
    return list(itertools.accumulate(values))


@costs("n", "1")
def reverse_in_place(values):
    for i in range(len(values) // 2):
        values[i], values[~i] = values[~i], values[i]


@costs("n^2", "n")
def reverse_by_adding(values):
    result = []
    for value in values:
        result = [value] + result  # noqa: RUF005
    return result


@costs("n^2", "1")
def without_zeros(values):
    for i in reversed(range(len(values))):
        if values[i] < 0:
            del values[i]


@costs("n^2", "n")
def longest_rising(values):
    best = [1] * len(values)
    for i in range(len(values)):
        best[i] += max((best[j] for j in range(i) if values[j] < values[i]), default=0)
    return max(best)


@costs("n", "n")
def has_repeats(values):
    return len(set(values)) < len(values)


@costs("1", "1")
def ends(values):
    return values[0] + values[-1], values[:3]


@costs("more", "more")
def subsets(values):
    found = [[]]
    for value in values:
        found += [[*subset, value] for subset in found]
    return found


@costs("more", "n", number)
def fibonacci(n):
    return n if n < 2 else fibonacci(n - 1) + fibonacci(n - 2)


@costs("n", "n", number)
@cache
def remembered_fibonacci(n):
    return n if n < 2 else remembered_fibonacci(n - 1) + remembered_fibonacci(n - 2)


@costs("n", "n", number)
def stairs(n, known={}):  # noqa: B006
    if n not in known:
        known[n] = 1 if n < 2 else stairs(n - 1) + stairs(n - 2)
    return known[n]


@costs("more", None, number)  # it reaches only a size of 8
def arrangements(n):
    return sum(1 for _ in itertools.permutations(range(n)))


@costs("log n", "1", number)
def power_of_three(n):
    result, base = 1, 3
    while n:
        result, base, n = result * base % 97 if n % 2 else result, base * base % 97, n // 2
    return result


@costs("n^3", "n^2", "boards")
def squared(rows):
    sides = range(len(rows))
    return [[sum(rows[r][k] * rows[k][c] for k in sides) for c in sides] for r in sides]


@costs("n^2", "n^2", "boards")
def transposed(rows):
    return [list(column) for column in zip(*rows, strict=True)]


class Stack:
    def __init__(self):
        self.items = []

    def push(self, item):
        self.items.append(item)


@costs("n", "n")
def stacked(values):
    stack = Stack()
    for value in values:
        stack.push(value)
    return len(stack.items)


@costs("n log n", "n")
def merge_sort_in_pairs(values):
    runs = [[value] for value in values]
    while len(runs) > 1:
        pairs = itertools.zip_longest(runs[::2], runs[1::2], fillvalue=[])
        runs = [list(heapq.merge(left[:], right[:])) for left, right in pairs]
    return runs


@costs("log n", "1", searches)
def talkative_search(values, target):
    print("looking in " + str(values[:]))
    return binary_search(values, target)


@costs("n", "n")
def commonest(values):
    return Counter(values).most_common(1)


@costs("n^2", "n")
def flattened(values):
    return sum(([value] for value in values), [])  # noqa: RUF017
