#!/usr/bin/env python3
"""Writes the invented data of the study tutorials beside this script. The seeds are fixed."""

import csv
import json
import random
from pathlib import Path
from statistics import NormalDist
from typing import NamedTuple, Union

OUTPUT_DIRECTORY = Path(__file__).parent
READERS = ("A", "B", "C")
SEQUENCES = ("2D", "3D")
PATIENT_COUNT = 80
ITEM_COUNT = 150

Rating = Union[bool, int, float]


class Feature(NamedTuple):
    """A latent score that readers see with noise: `noise` is its SD for each sequence.

    `cumulative_shares` cut the score into categories. Without any, it is a length in millimetres.
    """

    english: str
    french: str
    cumulative_shares: tuple[float, ...]
    noise: tuple[float, float]


FEATURES = (
    Feature("effusion", "épanchement", (0.55,), (0.25, 0.25)),
    Feature("synovitis", "synovite", (0.65,), (0.65, 0.65)),
    Feature("baker_cyst", "kyste_poplité", (0.7,), (0.2, 0.2)),
    Feature("acl_tear", "rupture_lca", (0.75,), (0.25, 0.25)),
    Feature("medial_meniscus", "ménisque_médial", (0.55,), (0.35, 0.35)),
    Feature("lateral_meniscus", "ménisque_latéral", (0.7,), (0.5, 0.5)),
    Feature("loose_body", "corps_libre", (0.93,), (0.75, 0.75)),
    Feature("cartilage_grade", "grade_cartilage", (0.3, 0.6, 0.85), (0.8, 0.28)),
    Feature("edema_grade", "grade_œdème", (0.4, 0.7, 0.9), (0.4, 0.4)),
    Feature("osteophyte_grade", "grade_ostéophytes", (0.35, 0.65, 0.87), (0.35, 0.35)),
    Feature("thickness_mm", "épaisseur_mm", (), (0.7, 0.3)),
    Feature("extrusion_mm", "extrusion_mm", (), (0.35, 0.35)),
)


def draw_category(
    generator: random.Random, score: float, noise: float, cumulative_shares: tuple[float, ...]
) -> int:
    """Returns the index of the category of `score`, seen with an error of SD `noise`."""
    share = NormalDist(0, (1 + noise**2) ** 0.5).cdf(generator.gauss(score, noise))
    return sum(share > limit for limit in cumulative_shares)


def draw_rating(generator: random.Random, feature: Feature, score: float, noise: float) -> Rating:
    if not feature.cumulative_shares:
        return round(3 + 0.6 * generator.gauss(score, noise), 1)
    category = draw_category(generator, score, noise, feature.cumulative_shares)
    return bool(category) if len(feature.cumulative_shares) == 1 else category


def format_rating(rating: Rating, is_french: bool) -> str:
    if isinstance(rating, bool):
        return (("non", "oui") if is_french else ("no", "yes"))[rating]
    return str(rating).replace(".", "," if is_french else ".")


def write_reader_study(name: str, is_french: bool) -> None:
    """Writes a row per patient and sequence, and a column per feature and reader."""
    generator = random.Random(12)
    with open(OUTPUT_DIRECTORY / name, "w", encoding="utf-8", newline="") as file:
        writer = csv.writer(file, delimiter=";" if is_french else ",", lineterminator="\n")
        headings = ["patient", "séquence" if is_french else "sequence"]
        for feature in FEATURES:
            variable = feature.french if is_french else feature.english
            headings += [f"{variable}_{reader}" for reader in READERS]
        writer.writerow(headings)
        for patient in range(1, PATIENT_COUNT + 1):
            scores = [generator.gauss(0, 1) for _ in FEATURES]
            for index, sequence in enumerate(SEQUENCES):
                ratings = [
                    draw_rating(generator, feature, score, feature.noise[index])
                    for feature, score in zip(FEATURES, scores)
                    for _ in READERS
                ]
                cells = [format_rating(rating, is_french) for rating in ratings]
                writer.writerow([f"P{patient:02}", sequence, *cells])


class Question(NamedTuple):
    """As Feature; `noise` is the SD for an annotator, then for the model."""

    name: str
    labels: tuple[Union[str, int], ...]
    cumulative_shares: tuple[float, ...]
    noise: tuple[float, float]


QUESTIONS = (
    Question("correct", ("no", "yes"), (0.3,), (0.25, 1.1)),
    Question("complete", ("no", "yes"), (0.4,), (0.45, 0.45)),
    Question("safe", ("no", "yes"), (0.15,), (0.25, 0.25)),
    Question("tone", ("curt", "neutral", "warm"), (0.2, 0.65), (0.8, 0.7)),
    Question("helpfulness", (1, 2, 3, 4, 5), (0.1, 0.3, 0.55, 0.8), (0.4, 0.45)),
)
ANNOTATORS = ("a1", "a2", "a3", "model")
TOPICS = ("billing", "delivery", "returns", "account")


def write_annotations(name: str) -> None:
    """Writes a JSON array of items, one per line, each with its annotations."""
    generator = random.Random(5)
    lines = []
    for item in range(1, ITEM_COUNT + 1):
        scores = [generator.gauss(0, 1) for _ in QUESTIONS]
        annotations = []
        for annotator in ANNOTATORS:
            labels: dict[str, Union[str, int]] = {"by": annotator}
            for question, score in zip(QUESTIONS, scores):
                noise = question.noise[annotator == "model"]
                category = draw_category(generator, score, noise, question.cumulative_shares)
                labels[question.name] = question.labels[category]
            annotations.append(labels)
        record = {"id": item, "topic": generator.choice(TOPICS), "labels": annotations}
        lines.append(json.dumps(record, separators=(",", ":")))
    (OUTPUT_DIRECTORY / name).write_text("[\n" + ",\n".join(lines) + "\n]\n", encoding="utf-8")


if __name__ == "__main__":
    write_reader_study("mri.csv", is_french=False)
    write_reader_study("irm.csv", is_french=True)
    write_annotations("annotations.json")
