"""Grows the model of where a fault lies, from real regressions. Each is one choice among its lines, or of none of them.

usage: grow_faults.py TABLES OUTPUT [--check]
"""
import sys

import lightgbm
import numpy

from grow import FOLDS, export, read, share_found

SETTINGS = dict(learning_rate=0.04, num_leaves=8, min_data_in_leaf=100, min_sum_hessian_in_leaf=3, feature_fraction=0.25,
                extra_trees=True, lambda_l2=10, max_bin=31, num_threads=2, deterministic=True, force_col_wise=True, seed=1,
                verbose=-1)
TREES = 220
# The trees start from the other model's answer, less than half as sure of it.
START = {"prior.logChance": 0.4}
BIAS = -2.4
# About half of the pairs that no reader confirmed are real.
WEIGHTS = {"confirmed": 1, "unread": 0.5}
# Of the unlikely lines, one in this many stands for the rest.
THINNING = 8
SHOWN_LINES = (60, 240)


def start_of(table, columns):
    return BIAS + sum(slope * table[:, columns.index(name)] for name, slope in START.items())


def targets_of(question):
    """The lines near a repair count too, or there would be too few to learn from. The sum is the share that was reached."""
    labels = question["labels"]
    near = numpy.select([labels["distance"] == 0, labels["distance"] <= 2, labels["distance"] <= 6], [1, 0.5, 0.1], 0)
    reached = min(1, (labels["distance"] == 0).sum() / len(question["answers"]))
    return reached * near / max(near.sum(), 1)


def grow(questions, columns):
    random = numpy.random.default_rng(1)
    parts = []
    for question in questions:
        table, targets = question["table"], targets_of(question)
        start = start_of(table, columns)
        is_sure = (targets > 0) | (start >= numpy.quantile(start, 0.96))
        kept = is_sure | (random.random(len(table)) < 1 / THINNING)
        weight = numpy.full(len(table), WEIGHTS[question["hidden"]])
        parts.append([part[kept] for part in (table, targets, start, numpy.where(is_sure, 1, THINNING), weight)])
    table, targets, start, stands_for, weight = map(numpy.concatenate, zip(*parts))
    sizes = [len(part[0]) for part in parts]
    firsts = numpy.cumsum([0, *sizes[:-1]])

    def softmax_loss(scores, _):
        odds = stands_for * numpy.exp(scores + start)
        chances = odds / numpy.repeat(1 + numpy.add.reduceat(odds, firsts), sizes)
        return weight * (chances - targets), weight * chances * (1 - chances)

    return lightgbm.train({**SETTINGS, "objective": softmax_loss}, lightgbm.Dataset(table, targets), TREES)


def check(questions, columns):
    confirmed = [question for question in questions if question["hidden"] == "confirmed"]
    for fold in range(FOLDS):
        forest = grow([question for question in questions if question["project"] % FOLDS != fold], columns)
        for question in confirmed:
            if question["project"] % FOLDS == fold:
                question["chances"] = forest.predict(question["table"]) + start_of(question["table"], columns)
    for lines in SHOWN_LINES:
        share = numpy.mean([share_found(question, lines) for question in confirmed])
        print(f"{len(confirmed)} confirmed of {len(questions)} regressions: {share:.3f} in {lines} lines")


def main(folder, output, *words):
    everything, columns = read(folder)
    questions = [question for question in everything if question["model"] == "source"]
    if "--check" in words:
        check(questions, columns)
    export(grow(questions, columns), columns, f"{output}/faults.json", START, BIAS)


if __name__ == "__main__":
    main(*sys.argv[1:])
