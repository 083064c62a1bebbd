"""Prints the expected values of test_calibrated.c and test_kappa_units.c.

It follows docs/methods/kappa.md and shares no code with the library. Where the library has closed
forms, it lists every pattern of each target population. Run it with a Python that has SciPy.
"""

import itertools
import math
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from scipy import stats

LEVEL = 0.95
Z = float(stats.norm.ppf(0.975))
MISSING = -1

Pattern = tuple[int, ...]  # a category per rater
Population = dict[Pattern, float]  # the probability of each pattern
Matrix = list[list[float]]
Interval = tuple[float, float]


def parse_ratings(words: str) -> list[Pattern]:
    return [tuple(MISSING if c == "." else int(c) - 1 for c in word) for word in words.split()]


def parse_counts(words: str) -> list[Pattern]:
    return [tuple(c for c, n in enumerate(word) for _ in range(int(n))) for word in words.split()]


def parse_table(cells: Sequence[int]) -> list[Pattern]:
    size = math.isqrt(len(cells))
    return [divmod(index, size) for index, count in enumerate(cells) for _ in range(count)]


def get_ratings(pattern: Pattern) -> list[int]:
    return [category for category in pattern if category != MISSING]


def make_population(subjects: Sequence[Pattern]) -> Population:
    return {pattern: count / len(subjects) for pattern, count in Counter(subjects).items()}


def mix_populations(first: Population, second: Population, fraction: float) -> Population:
    return {
        pattern: (1 - fraction) * first.get(pattern, 0) + fraction * second.get(pattern, 0)
        for pattern in first | second
    }


def compute_shares(population: Population, size: int) -> list[float]:
    shares = [0.0] * size
    for pattern, probability in population.items():
        ratings = get_ratings(pattern)
        for category in ratings:
            shares[category] += probability / len(ratings)
    return shares


def count_paired_ratings(subjects: Sequence[Pattern], size: int) -> list[float]:
    paired = [ratings for ratings in map(get_ratings, subjects) if len(ratings) > 1]
    return [sum(ratings.count(category) for ratings in paired) for category in range(size)]


def build_distances(weights: str, totals: Sequence[float]) -> Matrix:
    size = len(totals)
    positions = [sum(totals[:c]) + totals[c] / 2 if weights == "ranks" else c for c in range(size)]
    power = {"none": 0, "linear": 1, "quadratic": 2, "ranks": 2}[weights]
    span = positions[-1] - positions[0]
    return [
        [(abs(positions[a] - positions[b]) / span) ** power * (a != b) for b in range(size)]
        for a in range(size)
    ]


def compute_disagreement(pattern: Pattern, distances: Matrix) -> float:
    pairs = list(itertools.combinations(get_ratings(pattern), 2))
    return sum(distances[a][b] for a, b in pairs) / len(pairs)


def multiply_distances(distances: Matrix, shares: Sequence[float]) -> list[float]:
    return [sum(d * share for d, share in zip(row, shares)) for row in distances]


def make_chance(population: Population, name: str, distances: Matrix) -> Callable[[Pattern], float]:
    """Returns the function that gives E_i. Conger's kappa needs complete patterns."""
    size = len(distances)
    shares = compute_shares(population, size)
    mean_weight = 1 - sum(sum(row) for row in distances) / size**2
    if name == "conger":
        rater_count = len(next(iter(population)))
        by_rater = []
        for rater in range(rater_count):
            own = [sum(p for key, p in population.items() if key[rater] == c) for c in range(size)]
            others = [(rater_count * a - b) / (rater_count - 1) for a, b in zip(shares, own)]
            by_rater.append(multiply_distances(distances, others))
        return lambda pattern: sum(by_rater[g][c] for g, c in enumerate(pattern)) / rater_count
    scores = {
        "fleiss": multiply_distances(distances, shares),
        "gwet": [1 - mean_weight * size / (size - 1) * (1 - share) for share in shares],
        "brennan": [1 - mean_weight] * size,
        "percent": [1.0] * size,
    }[name]
    return lambda pattern: sum(scores[c] for c in get_ratings(pattern)) / len(get_ratings(pattern))


@dataclass
class Fit:
    value: float
    observed: float
    expected: float
    variance: float


def fit_coefficient(population: Population, name: str, distances: Matrix) -> Fit:
    chance = make_chance(population, name, distances)
    paired = {key: p for key, p in population.items() if len(get_ratings(key)) > 1}
    fraction = sum(paired.values())
    observed = sum(p * compute_disagreement(key, distances) for key, p in paired.items()) / fraction
    expected = sum(p * chance(key) for key, p in population.items())
    value = 1 - observed / expected
    own = {key: (1 - compute_disagreement(key, distances) / expected) / fraction for key in paired}
    influences = {
        key: own.get(key, 0) - value + 2 * (1 - value) * (chance(key) - expected) / expected
        for key in population
    }
    variance = sum(p * influences[key] ** 2 for key, p in population.items())
    return Fit(value, observed, expected, variance)


def build_target(population: Population, size: int, draws: Sequence[float] | None) -> Population:
    """Returns the lower target whose ratings follow `draws`, or the upper one for None."""
    shares = compute_shares(population, size)
    lengths: dict[int, float] = defaultdict(float)
    for pattern, probability in population.items():
        lengths[len(get_ratings(pattern))] += probability
    target: Population = {}
    for length, probability in lengths.items():
        if draws is None or length == 1:
            part = {(c,) * length: shares[c] for c in range(size)}
        else:
            patterns = itertools.product(range(size), repeat=length)
            part = {key: math.prod(draws[c] for c in key) for key in patterns if len(set(key)) > 1}
        total = sum(part.values())
        target |= {key: probability * p / total for key, p in part.items()}
    return target


def sort_patterns(population: Population) -> Population:
    merged: Population = {}
    for pattern, probability in population.items():
        key = tuple(sorted(get_ratings(pattern)))
        merged[key] = merged.get(key, 0) + probability
    return merged


@dataclass
class Problem:
    subjects: list[Pattern]
    name: str
    size: int
    weights: str = "none"
    design_effect: float = 1
    quantile: float = Z

    def get_distances(self) -> Matrix:
        return build_distances(self.weights, count_paired_ratings(self.subjects, self.size))

    def fit_sample(self) -> Fit:
        return fit_coefficient(make_population(self.subjects), self.name, self.get_distances())


def find_half_width(problem: Problem, draws: Sequence[float] | None) -> float:
    population = make_population(problem.subjects)
    target = build_target(population, problem.size, draws)
    if problem.name != "conger":
        population, target = sort_patterns(population), sort_patterns(target)
    distances, estimate = problem.get_distances(), problem.fit_sample().value
    count = len(problem.subjects) / problem.design_effect
    low, high, half_width = 0.0, 1.0, 0.0
    for _ in range(50):
        fraction = (low + high) / 2
        mixture = mix_populations(population, target, fraction)
        fit = fit_coefficient(mixture, problem.name, distances)
        half_width = problem.quantile * math.sqrt(fit.variance / count)
        if (fit.value - estimate if draws is None else estimate - fit.value) > half_width:
            high = fraction
        else:
            low = fraction
    return half_width


def compute_rank_error(problem: Problem) -> float:
    """Returns the standard error that the ranks add, by numerical differentiation."""
    if problem.weights != "ranks" or problem.name in ("conger", "fleiss"):
        return 0
    paired = [subject for subject in problem.subjects if len(get_ratings(subject)) > 1]
    totals = count_paired_ratings(paired, problem.size)
    population = make_population(problem.subjects)
    fit = problem.fit_sample()
    chance = make_chance(population, problem.name, problem.get_distances())
    added, step = 0.0, 1e-5
    for subject in paired:
        values = []
        for sign in (1, -1):
            moved = [n + sign * step * subject.count(c) for c, n in enumerate(totals)]
            distances = build_distances("ranks", moved)
            values.append(fit_coefficient(population, problem.name, distances).value)
        indirect = len(paired) * (values[0] - values[1]) / (2 * step)
        disagreement = compute_disagreement(subject, problem.get_distances())
        direct = (2 * (1 - fit.value) * chance(subject) - disagreement) / fit.expected
        added += indirect * (indirect + 2 * direct) / len(paired)
    return math.sqrt(max(0, added) / len(paired))


def apply_count_bounds(problem: Problem, lower: float, upper: float) -> Interval:
    """Applies the adjustments for few disagreements, one rare subject and unseen cases."""
    fit, rows = problem.fit_sample(), [get_ratings(subject) for subject in problem.subjects]
    discordant = math.ceil(sum(len(set(row)) > 1 for row in rows) / problem.design_effect)
    if discordant in (1, 2):
        rate = stats.chi2.ppf(1 - LEVEL, 2 * discordant) / (2 * discordant)
        upper = max(upper, 1 - (1 - fit.value) * rate)
    if problem.name not in ("conger", "fleiss"):
        return lower, upper
    totals = count_paired_ratings(problem.subjects, problem.size)
    modal = totals.index(max(totals))
    rare = sum(len(row) > 1 and 2 * row.count(modal) < len(row) for row in rows)
    if 0 < rare <= problem.design_effect:
        lower = min(lower, -fit.value * math.log(LEVEL))
    if max(map(len, rows)) > 5:
        population, distances = make_population(problem.subjects), problem.get_distances()
        scores = multiply_distances(distances, compute_shares(population, problem.size))
        furthest = max((c for c in range(problem.size) if totals[c]), key=lambda c: scores[c])
        unseen = -math.log((1 - LEVEL) / 2) * problem.design_effect
        mixed = mix_populations(population, {(furthest,) * 2: 1}, unseen / (len(rows) + unseen))
        upper = max(upper, fit_coefficient(mixed, "fleiss", distances).value)
    return lower, upper


def compute_calibrated(problem: Problem) -> Interval:
    if problem.name in ("alpha", "brennan", "percent"):
        problem.subjects = [row for row in problem.subjects if len(get_ratings(row)) > 1]
    correction = 1.0
    if problem.name == "alpha":
        problem.name = "fleiss"
        correction = 1 - 1 / sum(count_paired_ratings(problem.subjects, problem.size))
    shares = compute_shares(make_population(problem.subjects), problem.size)
    uniform = [1 / problem.size] * problem.size
    draws = {"conger": [shares], "fleiss": [shares], "gwet": [uniform]}
    below = max(find_half_width(problem, one) for one in draws.get(problem.name, [uniform, shares]))
    value, for_ranks = problem.fit_sample().value, problem.quantile * compute_rank_error(problem)
    lower, upper = apply_count_bounds(
        problem,
        value - math.hypot(below, for_ranks),
        value + math.hypot(find_half_width(problem, None), for_ranks),
    )
    return 1 - (1 - max(lower, -1)) * correction, 1 - (1 - min(upper, 1)) * correction


def count_effective_units(contributions: Sequence[float]) -> float:
    return sum(c**2 for c in contributions) ** 2 / sum(c**4 for c in contributions)


def compute_se(contributions: Sequence[float]) -> float:
    count = len(contributions)
    return math.sqrt(count / (count - 1) * sum(c**2 for c in contributions))


def differentiate(statistic: Callable[[Population], float], rows: list[Pattern]) -> list[float]:
    """Returns each row's contribution to `statistic`, by numerical differentiation."""
    population, step = make_population(rows), 1e-5
    return [
        (
            statistic(mix_populations(population, {row: 1}, step))
            - statistic(mix_populations(population, {row: 1}, -step))
        )
        / (2 * step * len(rows))
        for row in rows
    ]


def print_values(label: str, *values: float) -> None:
    print(f"{label}:", ", ".join(f"{value:.10f}" for value in values))


def print_calibrated_values() -> None:
    gaps = parse_ratings("11.1 2232 3333 3333 2222 1234 4444 1121 2222 .555 ..11 .3..")
    complete = parse_ratings("2232 3333 3333 2222 1234 4444 1121 2222")
    graded = parse_table([10, 3, 1, 0, 2, 8, 3, 0, 0, 2, 6, 2, 0, 0, 1, 2])
    polarized = parse_counts("800 008 305 404 503 314 413 602")
    for problem in [
        Problem(parse_table([9, 1, 0, 10]), "conger", 2),
        Problem(parse_table([20, 5, 10, 15]), "conger", 2),
        Problem(graded, "conger", 4, "linear"),
        Problem(gaps, "fleiss", 5),
        *(Problem(gaps, "gwet", 5, weights) for weights in ("none", "quadratic")),
        *(Problem(gaps, "alpha", 5, weights) for weights in ("none", "quadratic")),
        *(Problem(gaps, name, 5, "ranks") for name in ("gwet", "brennan", "percent")),
        *(Problem(complete, "conger", 5, weights) for weights in ("none", "quadratic")),
        Problem(parse_table([24, 0, 0, 1]), "conger", 2),
        Problem(parse_counts("80 80 80 71 71 80 62 80 71 80 80 71"), "fleiss", 2),
        *(Problem(polarized, name, 3, "quadratic") for name in ("brennan", "percent")),
    ]:
        print_values(f"{problem.name}, {problem.weights}", *compute_calibrated(problem))


def print_cluster_values(rows: list[Pattern], cluster_size: int) -> None:
    for name in ("conger", "fleiss", "gwet"):
        problem = Problem(rows, name, 3, "linear")
        distances = problem.get_distances()
        subjects = differentiate(lambda p: fit_coefficient(p, name, distances).value, rows)
        clusters = [sum(subjects[i : i + cluster_size]) for i in range(0, len(rows), cluster_size)]
        ratio = max(1, (compute_se(clusters) / compute_se(subjects)) ** 2)
        effective = count_effective_units(subjects) / cluster_size
        problem.design_effect = ratio + (cluster_size - ratio) / (2 * effective + 1)
        problem.quantile = stats.t.ppf(0.975, len(clusters) - 1)
        value = problem.fit_sample().value
        print_values(f"clusters, {name}", value, compute_se(clusters), *compute_calibrated(problem))


def select_raters(population: Population, selections: Sequence[Sequence[int]]) -> Population:
    selected: Population = {}
    for (pattern, probability), raters in itertools.product(population.items(), selections):
        key = tuple(pattern[rater] for rater in raters)
        selected[key] = selected.get(key, 0) + probability / len(selections)
    return selected


def print_panel_values(rows: list[Pattern]) -> None:
    """The third rater against the first two, and the pair (0, 2) minus the pair (0, 1)."""
    distances = build_distances("linear", [1, 1, 1])

    def analyse_selection(*selections: Sequence[int]) -> tuple[float, list[float]]:
        def compute_kappa(population: Population) -> float:
            return fit_coefficient(select_raters(population, selections), "conger", distances).value

        return compute_kappa(make_population(rows)), differentiate(compute_kappa, rows)

    rater, own = analyse_selection((2, 0), (2, 1))
    panel, others = analyse_selection((0, 1))
    print_values("rater against the panel", rater, math.sqrt(sum(c**2 for c in own)))
    print_values("minus the panel", rater - panel, compute_se([a - b for a, b in zip(own, others)]))

    pair, own = analyse_selection((0, 2))
    first, second = (
        compute_calibrated(Problem([(row[0], row[g]) for row in rows], "conger", 3, "linear"))
        for g in (2, 1)
    )
    effective = min(count_effective_units(own), count_effective_units(others))
    correlation = stats.pearsonr(own, others)[0] * effective / (effective + 2)
    below, above = (
        math.sqrt(a * a + b * b - 2 * correlation * a * b)
        for a, b in ((pair - first[0], second[1] - panel), (first[1] - pair, panel - second[0]))
    )
    se = compute_se([a - b for a, b in zip(own, others)])
    print_values("difference", pair - panel, se, pair - panel - below, pair - panel + above)


if __name__ == "__main__":
    print_calibrated_values()
    ROWS = parse_ratings(
        "111 111 112 222 222 223 333 333 333 121 212 132 "
        "111 111 111 233 323 313 222 122 222 333 332 333"
    )
    print_cluster_values(ROWS, 3)
    print_panel_values(ROWS)
