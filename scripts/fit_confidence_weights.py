"""Fit how sure PointsLearner is of a suggestion, and print how it does on questions left out of the fit.

    python scripts/fit_confidence_weights.py ../shared/data/answers

The shipped weights are fitted on SciEntsBank (SemEval-2013 Task 7, Dzikovska et al.; CC BY-SA) and the English
Short Answer Feedback corpus (Filighera et al., ACL 2022; MIT), both scored by their authors' annotators.
"""

import sys
from pathlib import Path

import numpy as np
import pandas as pd
from sklearn.linear_model import LogisticRegression

from eduanalytics.answers import PointsLearner
from eduanalytics.answers.learning import confidence
from eduanalytics.answers.learning.learner import SURE

SETS = ("scientsbank", "saf_en")
SHARES_GRADED = (0.04, 0.1, 0.2, 0.3, 0.4)
REPORTED = 0.3
FOLDS = 5


def classes(folder):
    """Each question's learner, with the scores that people gave."""
    answers = pd.read_csv(folder / "answers.csv", dtype={"question_id": str}, keep_default_na=False)
    questions = pd.read_csv(folder / "questions.csv", dtype=str, keep_default_na=False, index_col=0)
    for question, rows in answers.groupby("question_id"):
        scores, model = rows.score.to_numpy(float), questions.reference_answer[question].split(" || ")[0]
        maximum = max(float(questions.max_score[question]), scores.max())
        yield PointsLearner(list(rows.answer), maximum, model), scores


def grade(learner, scores):
    """The grades so far, at each share of the class, of a grader who takes the answers as they are offered."""
    given, stages = {}, {}
    for share in SHARES_GRADED:
        while len(given) < round(share * len(scores)):
            position = learner.next(given)
            given[position] = scores[position]
        stages[share] = dict(given)
    return stages


def is_right(learner, points, scores):
    return np.abs(points - scores) <= learner.maximum / 10 + 1e-9


def examples(learner, scores, stages):
    for given in stages.values():
        fitted = learner.fit(given)
        points, signs, _ = fitted.evidence(fitted.ungraded)
        yield pd.DataFrame(signs).assign(right=is_right(learner, points, scores[fitted.ungraded]))


def use_weights_from(table):
    signs = table.drop(columns=["right", "set", "fold"])
    model = LogisticRegression(C=100, fit_intercept=False, solver="newton-cholesky").fit(
        signs, table["right"]
    )
    weights = pd.Series(model.coef_[0].round(4), signs.columns.rename("sign"), name="weight")
    confidence.weights().clear()
    confidence.weights().update(weights)
    return weights


def report(title, runs):
    outcomes = pd.DataFrame(runs, columns=["set", "answers", "settled", "right"]).groupby("set").sum()
    for name, (answers, settled, right) in outcomes.iterrows():
        print(f"{title}: {name}: {settled / answers:.1%} settled, {right / settled:.1%} rightly", flush=True)


def settle(name, learner, scores, stages):
    sure = learner.suggest(stages[REPORTED]).query(f"confidence >= {SURE}")
    return name, len(scores), len(sure), is_right(learner, sure["points"], scores[sure.index]).sum()


def main(data):
    runs = [(name, *each, grade(*each)) for name in SETS for each in classes(data / name)]
    table = pd.concat(
        rows.assign(set=name, fold=number % FOLDS)
        for number, (name, *run) in enumerate(runs)
        for rows in examples(*run)
    )
    held_out = []
    for fold in range(FOLDS):
        use_weights_from(table[table["fold"] != fold])
        held_out += [settle(*run) for run in runs[fold::FOLDS]]
    report("Questions held out", held_out)
    for name in SETS:
        use_weights_from(table[table["set"] != name])
        report("Fitted on the other set alone", [settle(*run) for run in runs if run[0] == name])
    weights = use_weights_from(table)
    report("Fitted on all", [settle(*run) for run in runs])
    return weights


if __name__ == "__main__":
    main(Path(sys.argv[1])).to_csv(confidence.WEIGHTS_FILE)
