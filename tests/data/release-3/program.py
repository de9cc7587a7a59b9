"""Uses what the third release added to the manual. program.txt is what it printed there."""

from widget2048 import check, cost, watch


def searches(n):
    values = [2 * (i // 2) for i in range(n)]
    return [(values, target) for target in range(-1, n + 1)]


def find(values, target):
    return values.index(target) if target in values else -1


def any_index(given, expected, got):
    values, target = given
    return got == -1 if expected == -1 else got >= 0 and values[got] == target


def binary_search(values, target):
    low, high = 0, len(values) - 1
    while low <= high:
        middle = (low + high) // 2
        if values[middle] == target:
            return middle
        low, high = (middle + 1, high) if values[middle] < target else (low, middle - 1)
    return -1


def top_k(values, k):
    return [values.pop(values.index(max(values))) for _ in range(k)]


def largest(values, k):
    return sorted(values, reverse=True)[:k]


print(check(binary_search, find, inputs=searches, accept=any_index, growth="log n", memory="1"))
print(bool(check(find, find, inputs=searches, growth="log n")))
tops = [([4, 9, -1, 9], k) for k in range(5)]
print(check(top_k, largest, inputs=tops, in_place="allowed", forbid=["sort", "heapq", "while"]))
report = check(lambda values: sorted(set(values)), sorted, inputs="lists")
print(round(report.score, 2), report.failure.given, report.failure.expected, report.failure.got)
found = cost(sorted, max)
print(found.growth, found.memory, found.steps[256])
print(watch(binary_search, [1, 3, 5], target=5))
