"""95% intervals."""

import math
import random
from statistics import fmean, quantiles

Z = 1.96


def of_a_share(part: int, whole: int) -> tuple[float, float]:
    """Wilson's."""
    middle, reach = part + Z**2 / 2, Z * math.sqrt(part * (whole - part) / whole + Z**2 / 4)
    return max(middle - reach, 0) / (whole + Z**2), (middle + reach) / (whole + Z**2)


def of_a_mean(groups: list[list[float]]) -> tuple[float, float]:
    """By resampling whole groups, and then within each: cards of one family stand or fall together."""
    draw = random.Random(0).choices
    means = [
        fmean(value for group in draw(groups, k=len(groups)) for value in draw(group, k=len(group)))
        for _ in range(4000)
    ]
    cuts = quantiles(means, n=40)
    return cuts[0], cuts[-1]
