"""Grows the line models from the tables that tables.ts saves, and checks them on projects left out.

usage: grow.py TABLES OUTPUT [--check] [MODEL...]
"""
import glob
import json
import sys

import lightgbm
import numpy

FOLDS = 3
SETTINGS = dict(objective="binary", learning_rate=0.04, num_leaves=24, min_data_in_leaf=150, min_sum_hessian_in_leaf=1.5,
                feature_fraction=0.4, lambda_l2=10, max_delta_step=2, max_bin=63, num_threads=2, deterministic=True,
                force_row_wise=True, seed=1, verbose=-1)
TREES = {"source": 350, "tests": 250}
SHOWN_LINES = (20, 60)


def read(folder):
    """Every question, with its rows under one set of columns."""
    questions = []
    for project, path in enumerate(sorted(glob.glob(f"{folder}/*.json"))):
        values, start = numpy.fromfile(path[:-4] + "f32", numpy.float32), 0
        for question in json.load(open(path)):
            end = start + question["rows"] * len(question["columns"])
            if end > start:
                questions.append({**question, "project": project, "table": values[start:end].reshape(question["rows"], -1)})
            start = end
    columns = sorted({column for question in questions for column in question["columns"]})
    for question in questions:
        table = numpy.zeros((question["rows"], len(columns)), numpy.float32)
        table[:, [columns.index(column) for column in question["columns"]]] = numpy.nan_to_num(question.pop("table"))
        question["labels"] = {name[6:]: table[:, at] for at, name in enumerate(columns) if name.startswith("label.")}
        question["table"] = table[:, [not name.startswith("label.") for name in columns]]
    return questions, [name for name in columns if not name.startswith("label.")]


def grow(name, questions):
    """A line is right when an answer starts on it."""
    right = [question["labels"]["distance"] == 0 for question in questions]
    # A commit with many answers counts for little more than one with one.
    weights = [numpy.where(own, max(1, len(question["answers"])) ** -0.5, question["labels"]["weight"])
               for question, own in zip(questions, right)]
    data = lightgbm.Dataset(numpy.concatenate([question["table"] for question in questions]),
                            numpy.concatenate(right), weight=numpy.concatenate(weights))
    return lightgbm.train(SETTINGS, data, TREES[name])


def predict_left_out(name, questions):
    for fold in range(FOLDS):
        forest = grow(name, [question for question in questions if question["project"] % FOLDS != fold])
        for question in questions:
            if question["project"] % FOLDS == fold:
                question["chances"] = forest.predict(question["table"]) if len(question["table"]) else numpy.zeros(0)


def report(name, questions):
    for hidden in sorted({question["hidden"] for question in questions if question["answers"]}):
        own = [question for question in questions if question["hidden"] == hidden]
        found = [numpy.mean([share_found(question, lines) for question in own]) for lines in SHOWN_LINES]
        print(f"{name}, {hidden} hidden, {len(own)} questions:", *(f"{share:.3f} in {lines} lines" for share, lines in zip(found, SHOWN_LINES)))
    chances = numpy.concatenate([question["chances"] for question in questions])
    weights = numpy.concatenate([question["labels"]["weight"] for question in questions])
    right = numpy.concatenate([question["labels"]["distance"] == 0 for question in questions])
    for low, high in zip((0.003, 0.01, 0.03, 0.1, 0.3), (0.01, 0.03, 0.1, 0.3, 1)):
        among = (chances >= low) & (chances < high)
        if among.any():
            stated, seen = (numpy.average(values[among], weights=weights[among]) for values in (chances, right))
            print(f"  {among.sum()} lines stated at {stated:.3f} were right in {seen:.3f}")


def share_found(question, lines):
    order = numpy.argsort(-question["chances"])
    best = order[numpy.cumsum(question["labels"]["weight"][order]) <= lines]
    return (question["labels"]["distance"][best] == 0).sum() / len(question["answers"])


def export(forest, columns, path, slopes={}, bias=0):
    """`slopes` and `bias` give the score from which the trees started."""
    used = list(slopes)

    def plain(node):
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        column = columns[node["split_feature"]]
        if column not in used:
            used.append(column)
        return [used.index(column), float(f"{node['threshold']:.4g}"), plain(node["left_child"]), plain(node["right_child"])]

    trees = [json.dumps(plain(tree["tree_structure"]), separators=(",", ":")) for tree in forest.dump_model()["tree_info"]]
    with open(path, "w") as file:
        start = ',"slopes":' + json.dumps(list(slopes.values())) if slopes else ""
        leaves = [json.dumps(bias)] if bias else []
        file.write('{"features":' + json.dumps(used) + start + ',"trees":[\n' + ",\n".join(leaves + trees) + "\n]}\n")


def main(folder, output, *words):
    everything, columns = read(folder)
    for name in [word for word in words if word in TREES] or TREES:
        questions = [one for one in everything if one["model"] == name]
        if "--check" in words:
            predict_left_out(name, questions)
            report(name, questions)
        export(grow(name, questions), columns, f"{output}/{name}.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
