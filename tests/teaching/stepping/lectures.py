"""The examples of a first course, as a lecturer would write them."""

from collections import deque


def fact(n):
    if n <= 1:
        return 1
    return n * fact(n - 1)


def fib(n):
    if n < 2:
        return n
    return fib(n - 1) + fib(n - 2)


memo = {}


def remembered_fib(n):
    if n in memo:
        return memo[n]
    if n < 2:
        return n
    memo[n] = remembered_fib(n - 1) + remembered_fib(n - 2)
    return memo[n]


def merge(left, right):
    result = []
    i = j = 0
    while i < len(left) and j < len(right):
        if left[i] <= right[j]:
            result.append(left[i])
            i += 1
        else:
            result.append(right[j])
            j += 1
    return result + left[i:] + right[j:]


def merge_sort(values):
    if len(values) < 2:
        return values
    middle = len(values) // 2
    left = merge_sort(values[:middle])
    right = merge_sort(values[middle:])
    return merge(left, right)


def binary_search(values, target):
    low = 0
    high = len(values) - 1
    while low <= high:
        middle = (low + high) // 2
        if values[middle] == target:
            return middle
        if values[middle] < target:
            low = middle + 1
        else:
            high = middle - 1
    return -1


def bubble_sort(values):
    for end in range(len(values) - 1, 0, -1):
        for i in range(end):
            if values[i] > values[i + 1]:
                values[i], values[i + 1] = values[i + 1], values[i]


def distances(grid):
    steps = [[-1] * len(row) for row in grid]
    steps[0][0] = 0
    queue = deque([(0, 0)])
    while queue:
        r, c = queue.popleft()
        for nr, nc in [(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)]:
            if not (0 <= nr < len(grid) and 0 <= nc < len(grid[0])):
                continue
            if grid[nr][nc] == 0 and steps[nr][nc] == -1:
                steps[nr][nc] = steps[r][c] + 1
                queue.append((nr, nc))
    return steps


def longest_run(text):
    last = {}
    left = best = 0
    for right, letter in enumerate(text):
        if last.get(letter, -1) >= left:
            left = last[letter] + 1
        last[letter] = right
        best = max(best, right - left + 1)
    return best
