"""The cheapest way to give each player at a board a different power."""

from collections.abc import Sequence


def cheapest_assignment(costs: Sequence[Sequence[int]]) -> list[int]:
    """The column for each row of a square table, by the Hungarian method."""
    size = len(costs)
    row_price, column_price = [0] * size, [0] * (size + 1)
    owner = [-1] * (size + 1)  # The row that has each column. The last column is where a new row starts.
    for row in range(size):
        owner[size], column = row, size
        distance, came_from = [1 << 62] * size, [size] * size
        reached, unreached = [], list(range(size))
        # Grows the cheapest path from the new row until it reaches a column that nobody has.
        while owner[column] >= 0:
            reached.append(column)
            holder = owner[column]
            for other in unreached:
                cost = costs[holder][other] - row_price[holder] - column_price[other]
                if cost < distance[other]:
                    distance[other], came_from[other] = cost, column
            column = min(unreached, key=distance.__getitem__)
            gap = distance[column]
            for other in reached:
                row_price[owner[other]] += gap
                column_price[other] -= gap
            for other in unreached:
                distance[other] -= gap
            unreached.remove(column)
        while column != size:
            owner[column], column = owner[came_from[column]], came_from[column]
    return sorted(range(size), key=owner.__getitem__)
