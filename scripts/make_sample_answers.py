"""Write data/earth_science/answers.csv: invented answers to the final exam's three written questions.

Half of the roster in final.csv answers. Each student makes as many of a question's four points as their
mark for it, in one of several phrasings, and the weaker ones add a misconception.
"""

import csv
import random
from dataclasses import dataclass

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.readers import read_marks

FOLDER = SAMPLES_FOLDER / "earth_science"
STUDENTS = 62


@dataclass(frozen=True)
class Script:
    """`points` has each point's phrasings, one a line, with the model answer's first. Later ones are rarer."""

    points: tuple[str, ...]
    mistakes: str


SCRIPTS = {
    "Q28": Script(
        (
            """At a convergent boundary one plate subducts and sinks deep into the mantle.
            At convergent boundaries one plate subducts deep into the mantle.
            One plate subducts under the other and sinks into the mantle.
            The denser oceanic plate sinks into the mantle at a subduction zone.
            Convergent boundaries have subduction, where one plate sinks far into the mantle.
            When two plates collide, the heavier one gets pushed way down underneath.""",
            """The slab stays cold and brittle, so it can still break at depth.
            The slab stays cold and brittle, so it can break.
            The sinking slab is still cold and brittle.
            Because it heats up slowly, the slab is brittle enough to break at depth.
            Cold rock is rigid and stores stress until it snaps.""",
            """At a divergent boundary the lithosphere is thin, so faults are shallow.
            At divergent boundaries the lithosphere is thin.
            The lithosphere at a ridge is very thin, so the faults are shallow.
            Divergent boundaries only have a thin lithosphere, about 10 km.
            Ridges just crack near the surface as they pull apart.""",
            """The hot rock beneath a ridge flows instead of fracturing.
            The rock beneath a ridge is hot and flows instead of fracturing.
            Hot rock under the ridge flows instead of breaking.
            Under a ridge the mantle is hot and ductile, so it flows.
            Lower down it is too soft there for stress to build up.""",
        ),
        """Convergent plates hit each other harder, so the earthquakes go deeper.
        The plates hit each other harder at convergent boundaries.
        The slab stays hot and brittle, so it can break.
        At divergent boundaries the lithosphere is thick.
        There are no earthquakes at divergent boundaries.
        Magma explodes deep under the volcanoes.
        Mountains are heavy and press the earthquakes down.""",
    ),
    "Q29": Script(
        (
            """P waves travel faster than S waves, so they arrive first.
            P waves travel faster than S waves.
            P waves are faster than S waves and arrive first.
            The P wave arrives first because it travels faster.
            Primary waves move at about 6 km/s and secondary waves at about 3.5 km/s.""",
            """The delay between the two arrivals is measured on a seismogram.
            They measure the delay between the two arrivals on the seismogram.
            You measure the time between the arrivals on a seismogram.
            Each station measures the delay between the arrivals.
            First they work out the S-P interval, e.g. 40 s.""",
            """A travel-time graph turns that delay into the distance from the station.
            A travel-time graph gives the distance from the station.
            The longer the delay, the greater the distance from the station.
            They look up the distance on a travel-time graph.
            A bigger gap means that the quake was further away.""",
            """Circles drawn around three stations intersect at the epicentre.
            Circles around three stations intersect at the epicentre.
            They draw circles around three stations and the epicentre is where they intersect.
            With 3 stations you can triangulate the epicentre.
            Do this in three places and see where the circles cross on the map.""",
        ),
        """S waves travel faster than P waves.
        Circles around two stations intersect at the epicentre.
        The station with the biggest waves is the epicentre.
        The shorter the delay, the greater the distance from the station.
        They follow the waves back to where they started.
        S waves can't go through liquid.
        The Richter scale tells them where it was.""",
    ),
    "Q30": Script(
        (
            """Magnetic stripes form a symmetric pattern on both sides of a ridge.
            Magnetic stripes are symmetric on both sides of the ridge.
            There is a symmetric pattern of magnetic stripes on both sides of the ridge.
            The magnetic stripes mirror each other across the ridge.
            Reversals of the magnetic field are frozen into the basalt as matching stripes.""",
            """The crust is youngest at the ridge and gets older with distance.
            The crust gets older with distance from the ridge.
            The youngest crust is at the ridge.
            Rock samples get older with distance from the ridge.
            Drilling ships dated the basalt and found new rock in the middle of the ocean.""",
            """Sediment becomes thicker away from the ridge.
            Sediment is thicker away from the ridge.
            The sediment layer gets thicker further away from the ridge.
            There is hardly any sediment on the ridge itself.
            Mud has had more time to pile up near the continents.""",
            """GPS measures the plates moving apart by a few centimetres a year.
            GPS shows the plates moving apart.
            GPS measures the plates moving apart a few centimetres every year.
            Satellites show that the Atlantic widens by about 2.5 cm a year.
            GPS stations in Iceland are moving apart.""",
        ),
        """The crust gets younger with distance from the ridge.
        Sea level is rising, so the sea floor must be spreading.
        Sediment is thinner away from the ridge.
        The same fossils are found in Africa and South America.
        The continents fit together like a puzzle.
        The Earth is getting bigger.
        Beaches get wider every year.""",
    ),
}
ASIDES = (
    "I worked through this with {classmate} in the lab.",
    "{classmate} showed me a diagram of this.",
    "Sorry, I ran out of time. {own}",
    "Not sure about the last part 😅",
)


def pick(phrasings: str, rng: random.Random) -> str:
    lines = [line.strip() for line in phrasings.splitlines()]
    return rng.choices(lines, [2, 5, 4, 3, 2, 2, 1][: len(lines)])[0]


def with_typo(sentence: str, rng: random.Random) -> str:
    """Two letters of a long word change places, or one is dropped."""
    words = sentence.split()
    position = max(range(len(words)), key=lambda at: len(words[at]) * rng.random() * words[at].isalpha())
    word = words[position]
    if len(word) > 5:
        at = rng.randrange(2, len(word) - 2)
        words[position] = word[:at] + word[at + 1] + rng.choice([word[at], ""]) + word[at + 2 :]
    return " ".join(words)


def laid_out(sentences: list[str], rng: random.Random) -> str:
    style = rng.choices(["prose", "bullets", "numbers", "paragraphs", "careless"], [10, 4, 2, 2, 2])[0]
    if style == "bullets" and len(sentences) > 1:
        bullet = rng.choice("--•*")
        return "\n".join(f"{bullet} {sentence.rstrip('.')}" for sentence in sentences)
    if style == "numbers" and len(sentences) > 1:
        return "\n".join(f"{number}. {sentence}" for number, sentence in enumerate(sentences, 1))
    if style == "careless":
        return " ".join(sentences).lower().rstrip(".")
    return ("\n\n" if style == "paragraphs" else " ").join(sentences)


def answer(script: Script, mark: int, own: str, classmate: str, rng: random.Random) -> str:
    if mark == 0 and rng.random() < 0.3:
        return rng.choice(["", "", "-", "I don't know."])
    made = sorted(sorted(range(4), key=lambda point: rng.random() + 0.2 * point)[:mark])
    sentences = [pick(script.points[point], rng) for point in made]
    if rng.random() < (1, 0.7, 0.45, 0.2, 0)[mark]:
        sentences.insert(rng.randint(0, len(sentences)), pick(script.mistakes, rng))
    text = laid_out([with_typo(one, rng) if rng.random() < 0.15 else one for one in sentences], rng)
    if rng.random() < 0.08:
        text += "\n\n" + rng.choice(ASIDES).format(
            own=own, classmate=rng.choice([classmate, classmate.split()[0]])
        )
    return text


def main() -> None:
    rng, marks = random.Random(28), read_marks(FOLDER / "final.csv")
    sat = marks.earned[list(SCRIPTS)].dropna()
    names = marks.students["name"]
    with (FOLDER / "answers.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file, lineterminator="\n")
        headings = [f"{label}: {marks.texts[label]} ({marks.possible[label]:g} pts)" for label in SCRIPTS]
        table.writerow(["Name", "Student ID", "Section", *headings])
        models = [" ".join(point.splitlines()[0] for point in script.points) for script in SCRIPTS.values()]
        table.writerow(["Model answer", "", "", *models])
        for student in sorted(rng.sample(list(sat.index), STUDENTS), key=list(sat.index).index):
            answers = [
                answer(
                    script,
                    int(sat.loc[student, label]),
                    names[student],
                    rng.choice(list(names.drop(student))),
                    rng,
                )
                for label, script in SCRIPTS.items()
            ]
            table.writerow([*marks.students.loc[student, ["name", "id", "section"]], *answers])


if __name__ == "__main__":
    main()
