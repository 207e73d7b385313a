"""Write the invented multiple-choice test of data/earth_science: its sheet, paper, outcomes and tags.

Planted patterns: the key of Q7 says B where D is right, and most of the class believes that the mantle is
molten (Q12). Run make_sample_exams.py first: students do about as well as they did in the final.
"""

from pathlib import Path

import docx
import numpy as np
import pandas as pd

from eduanalytics.readers import read_marks

FOLDER = Path(__file__).resolve().parent.parent / "data" / "earth_science"
LETTERS = list("ABCD")
OUTCOMES = {
    "Graphs": "Read values, slopes and trends from graphs and scatter plots.",
    "Units": "Convert lengths, rates and densities between metric units.",
    "Maps": "Use latitude, longitude, contour lines, bearings and the scale of a map.",
    "Plate boundaries": "Explain what happens where tectonic plates converge, diverge or slide past each other.",
    "Seismic waves": "Describe how P, S and surface waves from an earthquake travel through the Earth.",
    "Rock cycle": "Explain how igneous, sedimentary and metamorphic rocks form from one another.",
}
GRAPHS, UNITS, MAPS, PLATES, WAVES, ROCKS = OUTCOMES

# A question is its skill, its right option, its stem and its options.
QUESTIONS = [
    (GRAPHS, "B", "A graph of depth against time is a horizontal line. What does that show?",
     "Depth is increasing|Depth is constant|Depth is decreasing|Depth is zero"),
    (UNITS, "C", "How many metres are there in 12 kilometres?", "120|1,200|12,000|120,000"),
    (MAPS, "A", "What do closely spaced contour lines show?", "A steep slope|A gentle slope|A lake|A plain"),
    (PLATES, "D", "Which landform marks a divergent boundary?",
     "A trench|An island arc|A fold mountain belt|A mid-ocean ridge"),
    (WAVES, "A", "Which wave reaches a seismometer first?", "The P wave|The S wave|The Love wave|The Rayleigh wave"),
    (ROCKS, "C", "Which kind of rock forms when lava cools?", "Sedimentary|Metamorphic|Igneous|Organic"),
    (PLATES, "D", "What happens where an oceanic plate converges with a continental plate?",
     "Both plates rise|The continental plate sinks|New crust forms|The oceanic plate sinks"),
    (GRAPHS, "A", "On a plot of distance against time, what does the slope give?",
     "Speed|Acceleration|Total distance|Age"),
    (UNITS, "B", "Convert 3 centimetres per year to millimetres per year.", "0.3|30|300|3,000"),
    (MAPS, "D", "On a 1:50,000 map, how far apart on the ground are two huts drawn 4 cm apart?",
     "200 m|500 m|1 km|2 km"),
    (ROCKS, "B", "What do heat and pressure turn shale into?", "Basalt|Slate|Sandstone|Granite"),
    (WAVES, "C", "S waves from an earthquake pass through the mantle. What is the mantle mostly made of?",
     "Molten rock|Liquid iron|Solid rock|Hot gas"),
    (PLATES, "A", "How do the plates move at a transform fault?",
     "They slide past each other|They pull apart|They collide|One sinks under the other"),
    (GRAPHS, "C", "The points of a scatter plot fall from upper left to lower right. What is the trend?",
     "Positive|There is none|Negative|Cyclic"),
    (UNITS, "D", "Express 3 grams per cubic centimetre in kilograms per cubic metre.", "0.003|3|300|3,000"),
    (MAPS, "B", "Which line has a latitude of zero degrees?",
     "The prime meridian|The equator|The date line|The Arctic Circle"),
    (WAVES, "D", "Why does the delay between the P and S arrivals grow with distance from the epicentre?",
     "S waves start later|P waves speed up|S waves go around the core|P waves travel faster"),
    (ROCKS, "A", "Which processes turn loose sand into sandstone?",
     "Compaction and cementation|Melting and cooling|Weathering and erosion|Folding and faulting"),
    (PLATES, "B", "Where is the ocean floor youngest?",
     "At a trench|At a spreading ridge|Beside a continent|Under an abyssal plain"),
    (ROCKS, "C", "What do large crystals in an igneous rock show?",
     "It erupted|It is very old|It cooled slowly|It formed under water"),
]  # fmt: skip
WRONG_KEYS, MISCONCEPTIONS = {"Q7": "B"}, {"Q12": "A"}
LABELS = [f"Q{number}" for number in range(1, len(QUESTIONS) + 1)]


def write_sheet(rng: np.random.Generator) -> None:
    """The options that each student chose, under a row of keys, as a scanner gives them."""
    final = read_marks(FOLDER / "final.csv")
    scores = final.overall.dropna()
    ability = 1.3 * (scores - scores.mean()) / scores.std()
    sheet = final.students.loc[scores.index, ["name", "id", "section"]].set_axis(
        ["Name", "ID", "Section"], axis=1
    )
    key = {"Name": "KEY"}
    for label, (_, right, _, _) in zip(LABELS, QUESTIONS, strict=True):
        wrong = [letter for letter in LETTERS if letter != right]
        ease, pull = rng.normal(0.6, 0.5), rng.dirichlet([4, 4, 4])
        if label in MISCONCEPTIONS:
            ease, pull = -1.5, [0.86 if letter == MISCONCEPTIONS[label] else 0.07 for letter in wrong]
        knows = rng.random(len(sheet)) < 1 / (1 + np.exp(-ability - ease))
        chosen = np.where(knows, right, rng.choice(wrong, len(sheet), p=pull))
        sheet[label] = np.where(rng.random(len(sheet)) < 0.01, "", chosen)
        key[label] = WRONG_KEYS.get(label, right)
    pd.concat([pd.DataFrame([key], columns=sheet.columns), sheet]).to_csv(
        FOLDER / "review_test.csv", index=False
    )


def write_paper() -> None:
    """The paper, and a table of each question's wording and skill."""
    paper, wordings = docx.Document(), []
    paper.add_heading("Earth Science 101: review test (invented)", 1)
    paper.add_paragraph("Choose one option for each question, and mark it on the answer sheet.")
    for number, (_, _, stem, options) in enumerate(QUESTIONS, 1):
        lines = [f"{letter}. {option}" for letter, option in zip(LETTERS, options.split("|"), strict=True)]
        for line in (f"{number}. {stem}", *lines):
            paper.add_paragraph(line)
        wordings.append("\n".join([stem, *lines]))
    paper.save(str(FOLDER / "review_test_paper.docx"))
    table = {"Question": LABELS, "Skills": [skill for skill, *_ in QUESTIONS], "Wording": wordings}
    pd.DataFrame(table).to_csv(FOLDER / "review_test_skills.csv", index=False)


def main() -> None:
    write_sheet(np.random.default_rng(11))
    write_paper()
    lines = (
        f"{number}. {name}: {statement}\n" for number, (name, statement) in enumerate(OUTCOMES.items(), 1)
    )
    (FOLDER / "outcomes.txt").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
