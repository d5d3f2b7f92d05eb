"""Compares --rate with the techniques written out as the books state them."""

from itertools import combinations, permutations

ROWS = [{9 * r + c for c in range(9)} for r in range(9)]
COLUMNS = [{9 * r + c for r in range(9)} for c in range(9)]
BOXES = [{i for i in range(81) if i // 27 * 3 + i % 9 // 3 == b} for b in range(9)]
UNITS = ROWS + COLUMNS + BOXES
PEERS = [set().union(*(unit for unit in UNITS if i in unit)) - {i} for i in range(81)]
DIGITS = set("123456789")


def places(marks, unit, digit):
    return {i for i in unit if digit in marks[i]}


# Each technique yields cells, and the digits that they cannot hold.
def subsets(marks, *sizes):
    for unit in UNITS:
        for size in sizes:
            cells = [i for i in unit if size == 1 or len(marks[i]) > 1]
            for chosen in combinations(cells, size):
                digits = set().union(*(marks[i] for i in chosen))
                if len(digits) == size:
                    yield unit - set(chosen), digits
                hidden = digits.difference(*(marks[i] for i in unit - set(chosen)))
                if len(hidden) == size:
                    yield chosen, DIGITS - hidden


def locked(marks):
    for unit, other in permutations(UNITS, 2):
        if len(unit & other) == 3:
            yield other - unit, {d for d in DIGITS if places(marks, unit, d) <= other}


def fish(marks):
    for digit in DIGITS:
        for bases, covers in ((ROWS, COLUMNS), (COLUMNS, ROWS)):
            for chosen in [*combinations(bases, 2), *combinations(bases, 3)]:
                cells = places(marks, set().union(*chosen), digit)
                crossed = [line for line in covers if line & cells]
                if len(crossed) == len(chosen):
                    yield set().union(*crossed) - cells, {digit}


def xy_wings(marks):
    pairs = {i for i in range(81) if len(marks[i]) == 2}
    for pivot in pairs:
        for a, b in combinations(PEERS[pivot] & pairs, 2):
            if marks[a] ^ marks[b] == marks[pivot]:
                yield PEERS[a] & PEERS[b], marks[a] & marks[b]


LEVELS = {
    "easy": lambda marks: [*subsets(marks, 1)],
    "medium": lambda marks: [*locked(marks), *subsets(marks, 2)],
    "hard": lambda marks: [*subsets(marks, 3, 4), *fish(marks), *xy_wings(marks)],
}


def rate(puzzle):
    marks = [set(DIGITS) if c == "." else {c} for c in puzzle]
    needed = 0
    while any(len(cell) > 1 for cell in marks):
        for level, technique in enumerate(LEVELS.values()):
            useful = [(i, ds) for cells, ds in technique(marks) for i in cells if marks[i] & ds]
            if useful:
                needed = max(needed, level)
                break
        else:
            return "expert"
        for cell, digits in useful:
            marks[cell] -= digits
    return list(LEVELS)[needed]


def test_ratings_match_the_definitions(backtrack):
    puzzles = backtrack("sudoku", "--generate", 30, "--seed", 5).stdout
    puzzles += backtrack("sudoku", "--generate", 10, "--seed", 5, "--difficulty", "hard").stdout
    ratings = backtrack("sudoku", "--rate", stdin=puzzles).stdout.split()
    assert ratings == [rate(puzzle) for puzzle in puzzles.split()]
    assert set(ratings) == {*LEVELS, "expert"}
