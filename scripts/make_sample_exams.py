"""Write the invented roster, marks and skills tables of data/earth_science.

Planted patterns: questions that need both Graphs and Units go far worse than either skill alone; the
evening section is weak on Maps; Seismic waves improves from the midterm to the final; and the final's
Q17 has a wrong answer key. The last quiz asks three of the third's questions again, and over the quizzes
two students catch up and two fall behind, though not all by more than the noise.
"""

import itertools
from pathlib import Path

import numpy as np
import pandas as pd

FOLDER = Path(__file__).resolve().parent.parent / "data" / "earth_science"
SKILLS = {
    "G": "Graphs",
    "U": "Units",
    "M": "Maps",
    "P": "Plate boundaries",
    "S": "Seismic waves",
    "R": "Rock cycle",
}
SECTIONS = ("Morning", "Afternoon", "Evening")
FIRST_NAMES = (
    "Aisha Amara Anton Bea Bruno Carmen Chidi Dara Elif Emeka Farah Felix Greta Hana Hugo Imani Ines "
    "Jonas Kavya Kenji Lars Leila Lucía Malik Mateo Mei Nadia Niamh Omar Priya Rafael Rosa Sami Sofia "
    "Tariq Thea Tomás Yara Yusuf Zoë"
).split()
# Surnames are made of two syllables that are rarely, if ever, found together.
SURNAME_PARTS = (
    ["Brel", "Corv", "Dask", "Felm", "Garn", "Holv", "Jesk", "Kelv", "Lorm", "Nesk", "Pell", "Torv"],
    ["abry", "edin", "ifer", "olan", "umei", "aske"],
)

# A question is its skills, its maximum and its wording.
MIDTERM = [
    ("G", 1, "Read the temperature at a given depth from the geotherm graph."),
    ("G", 1, "On the graph of density against depth, where is the curve steepest?"),
    ("G", 2, "Describe the trend in the plot of earthquake counts by year."),
    ("U", 1, "Convert 35 kilometres to metres."),
    ("U", 1, "Convert 4 centimetres per year to kilometres per million years."),
    ("U", 2, "Express a density of 2.7 grams per cubic centimetre in kilograms per cubic metre."),
    ("GU", 2, "Find the slope of the age-distance graph in centimetres per year."),
    ("GU", 2, "Use the graph to give the geothermal gradient in degrees per metre."),
    ("GU", 2, "Read the uplift from the graph and convert it to millimetres per year."),
    ("M", 1, "Give the latitude and longitude of the marked volcano."),
    ("M", 1, "Which way does the stream flow on the contour map?"),
    ("MU", 2, "Use the map scale to find the length of the fault in kilometres."),
    ("P", 1, "At which type of plate boundary is new ocean crust made?"),
    ("P", 1, "What kind of plate boundary is the San Andreas Fault?"),
    ("P", 2, "Why does oceanic crust subduct beneath continental crust?"),
    ("MP", 2, "Mark the convergent boundary on the map of trenches and volcanoes."),
    ("MP", 1, "From the arrows on the map, name the type of plate boundary."),
    ("S", 1, "Which seismic wave arrives first at a station?"),
    ("S", 1, "Why can S waves not pass through the outer core?"),
    ("GS", 2, "Read the S-P interval from the seismogram."),
    ("GS", 2, "Use the travel-time graph to tell the P wave curve from the S wave curve."),
    ("R", 1, "Which rock forms when magma cools slowly underground?"),
    ("R", 1, "What turns loose sediment into sedimentary rock?"),
    ("R", 2, "Trace a path through the rock cycle from granite to quartzite."),
]
FINAL = [
    ("G", 1, "Read the ocean depth at a given crust age from the graph."),
    ("G", 1, "In which decade does the plotted curve rise fastest?"),
    ("G", 2, "Describe what the scatter plot says about rupture length and magnitude."),
    ("U", 1, "Convert 660 kilometres to metres."),
    ("U", 1, "Convert 50 millimetres per year to kilometres per million years."),
    ("U", 2, "Express a speed of 6 kilometres per second in metres per minute."),
    ("GU", 2, "Find the spreading rate from the slope of the graph, in centimetres per year."),
    ("GU", 2, "Use the creep graph to give the slip rate in metres per century."),
    ("GU", 2, "Read the pressure gradient from the graph in pascals per metre."),
    ("GU", 2, "From the island age graph, give the plate's speed in millimetres per year."),
    ("M", 1, "Give the latitude and longitude of the marked station."),
    ("M", 1, "Where is the slope steepest on the contour map?"),
    ("M", 1, "What is the bearing from the harbour to the summit on the map?"),
    ("MU", 2, "Use the map scale to find the offset of the stream in metres."),
    ("MU", 2, "Find the area of the lava flow on the map in square kilometres."),
    ("P", 1, "Which type of plate boundary built the Himalaya?"),
    ("P", 1, "At which type of plate boundary is crust neither made nor destroyed?"),
    ("MP", 2, "Draw the plate boundary on the map of earthquake depths."),
    ("MP", 2, "Mark the ridge and the transform faults on the sea floor map."),
    ("S", 1, "Which seismic waves do the most damage to buildings?"),
    ("S", 1, "What causes the P wave shadow zone?"),
    ("GS", 2, "Mark the P and S arrivals on the seismogram."),
    ("GS", 2, "Use the travel-time graph to find the distance to the earthquake."),
    ("GUS", 2, "Find the P wave speed from the travel-time graph in metres per second."),
    ("R", 1, "Which rock forms when limestone is metamorphosed?"),
    ("R", 1, "Why does basalt have smaller crystals than gabbro?"),
    ("R", 2, "Trace a path through the rock cycle from shale to granite."),
    ("PS", 4, "Why do deep earthquakes occur at convergent boundaries but not at divergent ones?"),
    ("S", 4, "How do seismologists use P and S waves to locate an earthquake?"),
    ("P", 4, "What evidence shows that the sea floor is spreading?"),
]
ASKED_AGAIN = [
    ("S", 1, "Which seismic waves travel only along the surface?"),
    ("S", 1, "Which way does the ground move as a P wave passes?"),
    ("S", 1, "Why do seismic waves bend at the base of the mantle?"),
]
QUIZZES = [
    [
        ("G", 1, "Which quantity is on the vertical axis of the geotherm graph?"),
        ("G", 1, "Read the age of the crust at 200 kilometres from the graph."),
        ("G", 1, "Where on the plot does the curve level off?"),
        ("U", 1, "Convert 2,900 kilometres to metres."),
        ("U", 1, "How many years are there in 4.6 gigayears?"),
        ("R", 1, "Which kind of rock is sandstone?"),
        ("R", 1, "What must happen to a rock before it can become igneous?"),
        ("GU", 2, "Read the erosion from the graph, in millimetres per century."),
    ],
    [
        ("M", 1, "What do closely spaced contours on a map show?"),
        ("M", 1, "Give the grid reference of the quarry on the map."),
        ("U", 1, "Convert 7 centimetres per year to metres per thousand years."),
        ("MU", 2, "Use the map scale to find the width of the rift in kilometres."),
        ("P", 1, "What kind of plate boundary runs through Iceland?"),
        ("P", 1, "Which plate sinks where an ocean meets a continent?"),
        ("MP", 1, "Circle the transform boundary on the map."),
        ("R", 1, "Which process breaks rock into sediment?"),
    ],
    [
        *ASKED_AGAIN,
        ("G", 1, "Read the wave speed at 1,000 kilometres deep from the graph."),
        ("GS", 2, "Label the first arrival on the seismogram."),
        ("P", 1, "At which plate boundaries are earthquakes always shallow?"),
        ("M", 1, "Which station on the map is nearest the epicentre?"),
        ("U", 1, "Convert 8 kilometres per second to metres per second."),
    ],
    [
        ("R", 1, "Which rock does slate form from?"),
        ("R", 1, "Why is obsidian glassy?"),
        ("R", 2, "Trace a path through the rock cycle from basalt to mudstone."),
        ("G", 1, "On the melting graph, at what depth does the mantle begin to melt?"),
        ("U", 1, "Convert 3,300 kilograms per cubic metre to grams per cubic centimetre."),
        ("GU", 2, "Find the cooling rate from the graph, in degrees per thousand years."),
        ("P", 1, "Why do volcanoes line a convergent plate boundary?"),
        ("M", 1, "Which rock unit on the geological map is the oldest?"),
    ],
    [
        ("M", 1, "In which direction do the islands on the map grow older?"),
        ("MU", 2, "Use the map scale to find the length of the island chain in kilometres."),
        ("MP", 2, "Draw arrows on the map to show how the two plates move."),
        ("P", 1, "What pulls a plate towards a trench?"),
        ("G", 1, "Which line on the graph belongs to the faster plate?"),
        ("GU", 2, "Give the slope of the distance graph in kilometres per million years."),
        ("S", 1, "What does a seismometer record?"),
        ("S", 1, "Why are three stations needed to locate an earthquake?"),
    ],
    [
        *ASKED_AGAIN,
        ("GS", 2, "Use the travel-time graph to find when the S wave arrives."),
        ("G", 1, "Read the number of aftershocks on the third day from the graph."),
        ("U", 1, "Convert 90 seconds to minutes."),
        ("R", 1, "Which kind of rock is most likely to hold fossils?"),
        ("P", 1, "Which plate boundary makes the largest earthquakes?"),
    ],
]


def make_roster(rng: np.random.Generator, size: int = 122) -> pd.DataFrame:
    surnames = [start + end for start, end in itertools.product(*SURNAME_PARTS)]
    names = rng.choice(list(itertools.product(FIRST_NAMES, surnames)), size, replace=False)
    roster = pd.DataFrame(names, columns=["First Name", "Last Name"]).sort_values(["Last Name", "First Name"])
    ids = [f"0{number}" for number in rng.choice(np.arange(41000, 49000), size, replace=False)]
    return roster.assign(SID=ids, Sections=rng.permutation(np.resize(SECTIONS, size))).reset_index(drop=True)


def sit(
    rng: np.random.Generator,
    roster: pd.DataFrame,
    ability: pd.DataFrame,
    questions: list[tuple[str, int, str]],
) -> pd.DataFrame:
    earned = {}
    for number, (skills, maximum, _) in enumerate(questions, 1):
        odds = ability[list(skills)].mean(axis=1) + rng.normal(0, 0.2) - 0.55 * (maximum == 2)
        odds -= 2.5 * ({"G", "U"} <= set(skills)) + 1.3 * ("M" in skills) * (roster["Sections"] == "Evening")
        earned[f"Q{number}"] = rng.binomial(maximum, 1 / (1 + np.exp(-odds)))
    return pd.DataFrame(earned, dtype=float)


def write(
    stem: str, roster: pd.DataFrame, earned: pd.DataFrame, questions: list[tuple[str, int, str]]
) -> None:
    """The marks as Gradescope lays them out, and the skills as a grid."""
    headers = [f"Q{n}: {text} ({maximum:.1f} pts)" for n, (_, maximum, text) in enumerate(questions, 1)]
    total = earned.sum(axis=1, min_count=1)
    summary = {
        "Total Score": total,
        "Max Points": sum(maximum for _, maximum, _ in questions),
        "Status": np.where(total.isna(), "Missing", "Graded"),
    }
    export = pd.concat([roster.assign(**summary), earned.set_axis(headers, axis=1)], axis=1)
    export.to_csv(FOLDER / f"{stem}.csv", index=False, float_format="%g")
    tags = [[int(letter in skills) for letter in SKILLS] for skills, _, _ in questions]
    pd.DataFrame(tags, earned.columns, list(SKILLS.values())).to_csv(
        FOLDER / f"{stem}_skills.csv", index_label="Question"
    )


def main() -> None:
    rng = np.random.default_rng(7)
    roster = make_roster(rng)
    general, particular = (
        rng.normal(0, 1.05, (len(roster), 1)),
        rng.normal(0, 0.7, (len(roster), len(SKILLS))),
    )
    ability = pd.DataFrame(general + particular + [1.5, 1.4, 1.3, 1.3, 0.1, 0.1], columns=list(SKILLS))
    midterm = sit(rng, roster, ability, MIDTERM)
    final = sit(rng, roster, ability.assign(S=ability["S"] + 1.1), FINAL)
    final["Q17"] = 1 - final["Q17"]
    midterm.iloc[[14, 77]] = final.iloc[[52]] = np.nan
    midterm.iloc[[30, 95], -1] = np.nan
    # One student joined after the midterm, and another left before the final.
    write("midterm", roster.drop(index=8), midterm.drop(index=8), MIDTERM)
    write("final", roster.drop(index=101), final.drop(index=101), FINAL)

    gain = (final.mean(axis=1) - midterm.mean(axis=1)).dropna().drop([8, 101]).sort_values().index
    for number, questions in enumerate(QUIZZES, 1):
        is_late = number > 3
        today = ability.assign(S=ability["S"] + 1.1 * is_late)
        today.loc[gain[:2] if is_late else gain[-2:]] -= 3
        quiz = sit(rng, roster, today, questions)
        quiz[rng.random(len(quiz)) < 0.04] = np.nan
        away = [8] * (not is_late) + [101] * (number > 4)
        write(f"quiz{number}", roster.drop(index=away), quiz.drop(index=away), questions)


if __name__ == "__main__":
    main()
