"""Prints the expected values of the tests of the ICC that name this script.

It follows docs/methods/icc.md with NumPy and SciPy, and shares no code with the library."""

import numpy as np
from scipy import optimize, stats

A = 0.025
JUDGES = np.array(
    [[9, 2, 5, 8], [6, 1, 3, 2], [8, 4, 6, 8], [7, 1, 2, 6], [10, 5, 6, 9], [6, 2, 4, 7]], float
)
SKEWED = np.array(
    [[3, 4, 4], [5, 5, 7], [2, 4, 3], [6, 8, 7], [4, 4, 6], [9, 8, 12],
     [3, 5, 4], [31, 40, 33], [7, 6, 9], [5, 7, 7], [14, 13, 19], [4, 6, 5]], float
)
PARTIAL = np.array(
    [[12, 13, 15], [20, np.nan, 22], [15, 15, 18], [np.nan, 31, 33],
     [9, 11, 12], [27, 26, np.nan], [14, 16, 16], [17, 17, 20]]
)
CLUSTERS = np.array([0, 1, 0, 1, 2, 3, 2, 5, 1, 4, 3, 4])


def split_squares(y):
    """Each subject's deviation, and its terms of error and within; and the raters' mean square."""
    deviations = y.mean(1) - y.mean()
    within = y - y.mean(1, keepdims=True)
    error = within - within.mean(0)
    return deviations, (error**2).sum(1), (within**2).sum(1), len(y) * y.mean(0).var(ddof=1)


def compute_df(terms, df, units, min_inflation=1, shares=1):
    sums = np.bincount(units, terms / terms.mean() - shares)
    g = len(sums)
    x = max(1, g / (g - 1) * (sums**2).sum() / len(terms) ** 2 * df / 2)
    excess = (max(x, min_inflation) - 1) * (1 + 5 / np.sqrt(g))
    return max(1, df / x), max(1, df / (1 + excess))


def compute_lower_bound(terms, df):
    g = [1 - d / stats.chi2.ppf(1 - A if t > 0 else A, d) for t, d in zip(terms, df)]
    radicand = sum((a * t) ** 2 for a, t in zip(g, terms))
    for i, j in np.ndindex(len(terms), len(terms)):
        if terms[i] > 0 > terms[j]:
            f = stats.f.ppf(1 - A, df[i], df[j])
            radicand -= ((f - 1) ** 2 - (g[i] * f) ** 2 - g[j] ** 2) / f * terms[i] * terms[j]
    return sum(terms) - np.sqrt(radicand)


def solve_limits(squares, df, numerator, denominator, lowest=0):
    top, bottom = np.multiply(numerator, squares), np.multiply(denominator, squares)
    estimate = top.sum() / bottom.sum()

    def solve(sign, end):
        def compute_bound(y):
            return compute_lower_bound(sign * (top - y * bottom), df)

        if compute_bound(end) <= 0:
            return end
        return optimize.brentq(compute_bound, end, estimate, xtol=1e-14)

    return solve(1, lowest), solve(-1, 1)


def print_intervals(y, units):
    n, k = y.shape
    deviations, error, within, msr = split_squares(y)
    mss = k * deviations.var(ddof=1)
    mse, msw = error.sum() / (n - 1) / (k - 1), within.sum() / n / (k - 1)
    s = compute_df(deviations**2, n - 1, units, 1 + 0.75 * (stats.skew(deviations) ** 2 - 6 / n))
    e = compute_df(error, (n - 1) * (k - 1), units)
    w = compute_df(within, n * (k - 1), units)
    shift = max(0, msr / mse - 1) + stats.norm.ppf(A) ** 2 / (k - 1)
    fixed = (k - 1) * (1 + shift) ** 2 / (1 + 2 * shift)
    print("1", solve_limits([mss, msw], [s[1], w[1]], [1, -1], [1, k - 1], -1 / (k - 1)))
    for name, df in ("2", k - 1), ("3a", fixed):
        weights = [n, 0, -n], [n, k, k * n - k - n]
        print(name, solve_limits([mss, msr, mse], [s[1], df, e[1]], *weights))
    print("3", solve_limits([mss, mse], [s[1], e[1]], [1, -1], [1, k - 1], -1 / (k - 1)))
    print("3, classical if clustered", solve_limits([mss, mse], [s[0], e[0]], [1, -1], [1, k - 1]))
    terms, df = np.array([msr / n, mse * (n - 1) / n]), np.array([k - 1, (n - 1) * (k - 1)])
    print("SEM 2", np.sqrt([compute_lower_bound(terms, df), -compute_lower_bound(-terms, df)]))


def print_partial_interval(y):
    """Model 2 with missing values, REML being fitted on the full covariance matrix."""
    n, k = y.shape
    subject, rater = np.nonzero(~np.isnan(y))
    values, by_subject, by_rater = y[subject, rater], np.eye(n)[subject], np.eye(k)[rater]
    parts = np.array([by_subject @ by_subject.T, by_rater @ by_rater.T, np.eye(len(values))])

    def compute_deviance(logarithms):
        precision = np.linalg.inv(np.tensordot(np.exp(logarithms), parts, 1))
        centred = values - precision.sum(0) @ values / precision.sum()
        determinants = np.log(precision.sum()) - np.linalg.slogdet(precision)[1]
        return determinants + centred @ precision @ centred

    fit = optimize.minimize(compute_deviance, [0, 0, 0], method="Nelder-Mead", tol=1e-10)
    subjects, raters, error = np.exp(fit.x)
    fitted = np.hstack([by_subject, by_rater])
    effects = np.linalg.lstsq(fitted, values, rcond=None)[0]
    counts, units = by_subject.sum(0), np.arange(n)
    scores = (effects[:n] - effects[:n][subject].mean()) / np.sqrt(subjects + error / counts)
    floor = 1 + 0.75 * ((scores**3).mean() ** 2 / (scores**2).mean() ** 3 - 6 / n)
    terms = np.bincount(subject, (values - fitted @ effects) ** 2)
    shares = (counts - 1) / (counts - 1).mean()
    df = [compute_df(scores**2, n - 1, units, floor)[1], k - 1]
    df.append(compute_df(terms, len(values) - n - k + 1, units, shares=shares)[1])
    n, k = (len(values) - n) / (k - 1), (len(values) - k) / (n - 1)
    squares = [error + k * subjects, error + n * raters, error]
    print("partial", solve_limits(squares, df, [n, 0, -n], [n, k, k * n - k - n]))


def compute_alpha(rows):
    """Krippendorff's alpha from every ordered pair of values."""
    rows = [row[~np.isnan(row)] for row in rows]
    rows = [row for row in rows if len(row) > 1]
    values = np.concatenate(rows)
    observed = sum((np.subtract.outer(r, r) ** 2).sum() / (len(r) - 1) for r in rows)
    return 1 - observed * (len(values) - 1) / (np.subtract.outer(values, values) ** 2).sum()


def print_trend(y):
    within = y - y.mean(1, keepdims=True)
    trend = stats.linregress(y.mean(1), abs(within - within.mean(0)).mean(1), alternative="greater")
    print("trend", trend.rvalue, trend.pvalue)


def print_replicates(y):
    """`y` is balanced: subjects by raters by readings."""
    n, k, m = y.shape
    units = np.arange(n)
    deviations, interaction, _, msr = split_squares(y.mean(2))
    within = ((y - y.mean(2, keepdims=True)) ** 2).sum((1, 2))
    df = [n - 1, k - 1, (n - 1) * (k - 1), n * k * (m - 1)]
    squares = [k * m * deviations.var(ddof=1), m * msr, m * interaction.sum() / df[2]]
    squares.append(within.sum() / df[3])
    floor = 1 + 0.75 * (stats.skew(deviations) ** 2 - 6 / n)
    effective = [compute_df(deviations**2, df[0], units, floor)[1], df[1]]
    effective += [compute_df(interaction, df[2], units)[1], compute_df(within, df[3], units)[1]]
    subjects = np.array([1, 0, -1, 0]) / (k * m)
    total = subjects + np.array([0, 1, -1, 0]) / (n * m) + np.array([0, 0, 1, m - 1]) / m
    for name, part in ("inter", subjects), ("intra", total - [0, 0, 0, 1]):
        estimate = part @ squares / (total @ squares)
        print(name, estimate, [solve_limits(squares, d, part, total) for d in (df, effective)])


if __name__ == "__main__":
    np.set_printoptions(precision=13)
    for name, table, units in (
        ("judges", JUDGES, np.arange(6)),
        ("skewed", SKEWED, np.arange(12)),
        ("skewed, in clusters", SKEWED, CLUSTERS),
    ):
        print(name)
        print_intervals(table, units)
    print_partial_interval(PARTIAL)
    print_trend(SKEWED)
    print("alpha", compute_alpha(JUDGES))
    partial = [[1, 2, np.nan], [4, 4, 5], [np.nan, 9, np.nan], [7, np.nan, 5]]
    print("alpha", compute_alpha(np.array(partial)))
    second = [[1, 0, -1], [0, 1, 0], [1, 0, 1], [-1, 0, 0], [0, 1, -1], [2, 0, 0]] * 2
    print_replicates(np.stack([SKEWED, SKEWED + second], 2))
