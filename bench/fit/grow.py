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
TREES = {"source": 350, "tests": 250, "leads": 300}
LEAD_SETTINGS = dict(num_leaves=14, min_data_in_leaf=40, learning_rate=0.03, feature_fraction=0.3)
LEAD_KINDS = ("twin", "leftover", "caller", "sibling")
LEAD_REACH = 5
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


def hinted_lines(questions, columns):
    """The questions of the lead model: only the lines that a hint points at, with half the weight on complete changes."""
    own = [question for question in questions if question["model"] == "source"]
    complete = sum(not question["answers"] for question in own)
    for question in own:
        column = lambda name: question["table"][:, columns.index(name)]
        kept = numpy.any([(column(f"{kind}.nearness") == 1) & (column(f"{kind}.offset") == 0) for kind in LEAD_KINDS], axis=0)
        labels = {name: values[kept] for name, values in question["labels"].items()}
        labels["weight"] = numpy.full(kept.sum(), 1 if question["answers"] else (len(own) - complete) / complete)
        yield {**question, "table": question["table"][kept], "labels": labels}


def grow(name, questions):
    """A line is right when an answer starts on it, and a lead when one starts near it."""
    is_lead = name == "leads"
    right = [question["labels"]["distance"] <= (LEAD_REACH if is_lead else 0) for question in questions]
    # A commit with many answers counts for little more than one with one.
    weights = [numpy.where(own, 1 if is_lead else max(1, len(question["answers"])) ** -0.5, question["labels"]["weight"])
               for question, own in zip(questions, right)]
    data = lightgbm.Dataset(numpy.concatenate([question["table"] for question in questions]),
                            numpy.concatenate(right), weight=numpy.concatenate(weights))
    return lightgbm.train({**SETTINGS, **(LEAD_SETTINGS if is_lead else {})}, data, TREES[name])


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


def report_leads(questions):
    for least in (0.1, 0.15, 0.2, 0.3):
        figures = []
        for hidden in sorted({question["hidden"] for question in questions}):
            shown = [leads_of(question, least) for question in questions if question["hidden"] == hidden]
            led = numpy.mean([any(is_hit for _, is_hit, _ in leads) for leads in shown])
            idle = f"{numpy.mean([len(leads) for leads in shown]):.2f} leads, {numpy.mean([not leads for leads in shown]):.2f} with none"
            figures.append(f"{hidden} hidden: " + (idle if hidden == "nothing" else f"{led:.2f} led"))
        print(f"leads from {least}:", "; ".join(figures))
    chances, hits, weights = numpy.array([lead for question in questions for lead in leads_of(question, 0.1)]).T
    for low, high in zip((0.1, 0.2, 0.3, 0.5, 0.7), (0.2, 0.3, 0.5, 0.7, 1)):
        among = (chances >= low) & (chances < high)
        if among.any():
            stated, seen = (numpy.average(values[among], weights=weights[among]) for values in (chances, hits))
            print(f"  {among.sum()} leads stated at {stated:.2f} were right in {seen:.2f}")


def leads_of(question, least):
    """The first five that lie apart: each with its chance, whether an answer is within ten lines, and its weight."""
    labels, chances, kept = question["labels"], question["chances"], []
    for row in numpy.argsort(-chances):
        is_beside = any(labels["file"][row] == labels["file"][other] and abs(labels["line"][row] - labels["line"][other]) <= 10 for other in kept)
        if chances[row] >= least and len(kept) < 5 and not is_beside:
            kept.append(row)
    return [(chances[row], labels["distance"][row] <= 10, labels["weight"][row]) for row in kept]


def share_found(question, lines):
    order = numpy.argsort(-question["chances"])
    best = order[numpy.cumsum(question["labels"]["weight"][order]) <= lines]
    return (question["labels"]["distance"][best] == 0).sum() / len(question["answers"])


def export(forest, columns, path):
    used = []

    def plain(node):
        if "leaf_value" in node:
            return round(node["leaf_value"], 3)
        column = columns[node["split_feature"]]
        if column not in used:
            used.append(column)
        return [used.index(column), float(f"{node['threshold']:.4g}"), plain(node["left_child"]), plain(node["right_child"])]

    trees = [json.dumps(plain(tree["tree_structure"]), separators=(",", ":")) for tree in forest.dump_model()["tree_info"]]
    with open(path, "w") as file:
        file.write('{"features":' + json.dumps(used) + ',"trees":[\n' + ",\n".join(trees) + "\n]}\n")


def main(folder, output, *words):
    everything, columns = read(folder)
    for name in [word for word in words if word in TREES] or TREES:
        questions = list(hinted_lines(everything, columns)) if name == "leads" else [one for one in everything if one["model"] == name]
        if "--check" in words:
            predict_left_out(name, questions)
            report_leads(questions) if name == "leads" else report(name, questions)
        export(grow(name, questions), columns, f"{output}/{name}.json")


if __name__ == "__main__":
    main(*sys.argv[1:])
