"""Write the sample course's problem bank, data/earth_science/problems.csv. Every problem is invented.

In a wording, {a|b} is a choice, {3-9} a whole number in that range, and {0.5-2.5} a number with one decimal.
Run it as `python -m scripts.make_sample_bank`.
"""
# ruff: noqa: E501

import csv
import math
import random
import re
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

from scripts.sample_bank_answers import ANSWERS

TARGET = Path(__file__).resolve().parents[1] / "data" / "earth_science" / "problems.csv"
SEED = 8
PER_WORDING = 7
TAGGED_SHARE = 0.45

WORDINGS = {
    "Graphs": [
        "The graph shows {river discharge|air temperature|groundwater level|snow depth} against time. During which {month|week} does the curve {rise most steeply|reach its peak|fall fastest}?",
        "Plot the {rainfall|soil temperature|ice thickness|salinity} data on a graph with time on the horizontal axis, and describe the {trend|shape of the curve}.",
        "A line graph of {sea level|glacier length|carbon dioxide|lake level} passes through $({1-4}, {10-30})$ and $({6-9}, {40-90})$. Find the slope of the line and say what the trend means.",
        "A scatter plot compares {stream speed with sediment load|rainfall with runoff|altitude with air pressure|depth with porosity}. Is the correlation {positive or negative|strong or weak}, and which point is an outlier?",
        "Draw a best-fit line through the scatter plot of {tide height|erosion rate|well level|dune height}, and use the line to {predict the next data point|estimate the intercept|judge the correlation}.",
        "The vertical axis of a graph of {flood size|grain size|ash volume} is logarithmic. {Why is the curve nearly straight|How do you read a value between two ticks on the axis|How would the curve look on a linear axis}?",
        "A {bar graph|histogram} shows {monthly rainfall|landslides per year|floods per decade}. Read the {tallest|shortest} bar from the vertical axis, and compare it with the {mean|median} of the data.",
        "Which variable belongs on the horizontal axis of a graph of {evaporation against temperature|discharge against rainfall|pressure against depth}? {Label each axis|Sketch the curve|Sketch the trend} you expect.",
    ],
    "Units": [
        "Convert {a depth|a thickness|a length} of {1.2-9.8} kilometres to {metres|centimetres|millimetres}.",
        "A {glacier|landslide|dune|delta front} advances {12-95} centimetres per {day|week}. Convert this rate to {metres|kilometres} per year.",
        "A sample has a mass of {120-900} grams and a volume of {40-110} cm<sup>3</sup>. {Calculate|Find|Work out} its density in {grams per cubic centimetre|kilograms per cubic metre}.",
        "Convert a density of {2.2-3.4} g/cm<sup>3</sup> to kilograms per cubic metre, {showing each conversion factor|and check that the units cancel|and find the mass of one cubic metre}.",
        "Express {45-540} million years in {seconds|days|thousands of years}, using scientific notation such as $a \\times 10^{{n}}$.",
        "{A hot spring|A borehole|A fumarole|Deep mine air} measures {35-98}°C. Convert this temperature to {kelvin|Fahrenheit|both kelvin and Fahrenheit}.",
        "{A reservoir|A lake|An aquifer} holds ${1.1-8.9} \\times 10^{{{5-9}}}$ cubic metres of water. Convert the volume to {litres|cubic kilometres} in scientific notation.",
        "A student converts <math><mfrac><mn>{1-3}</mn><mn>{4-8}</mn></mfrac></math> of a {kilometre to metres|tonne to kilograms|litre to millilitres}. Which conversion factor makes the units cancel?",
    ],
    "Maps": [
        "A topographic map has a contour interval of {5|10|20|50} m. {The summit|A hut|A spring|A lookout} lies {3-7} contour lines above the {200|400|600} m index contour. What is its elevation?",
        "Contour lines on the {north|south|east|west} side of a {hill|valley|mesa} are {closely|widely} spaced. What does the map tell you about how steep the ground is?",
        "On a topographic map the contour lines bend into a V where they cross a {stream|creek|gully}. {Which way does it flow|Which end has the higher elevation|Does the V point uphill or downhill}?",
        "Use the map grid to give the latitude and longitude of the {quarry|lighthouse|bridge|campsite|trailhead}{| to the nearest minute|, and name its hemisphere}.",
        "Find the compass bearing from the {car park|ranger station|church|harbour} to the {summit|waterfall|old mine} on the map, measured clockwise from north.",
        "Use the map legend to identify the symbol for {a marsh|a benchmark|a footpath|a cliff}, and give its grid reference and its compass direction from the {village|lake}.",
        "Two maps have scales of 1:{10,000|24,000} and 1:{100,000|250,000}. Which map {shows more detail|covers more ground|has the longer scale bar for the same distance}?",
        "A closed contour with tick marks appears {north|south|west} of the {road|lake|farm} on a topographic map. {What landform is it?|Estimate the elevation of its floor.}",
    ],
    "Plate boundaries": [
        "{The Andes|The Cascades|The Aleutians} have a deep trench and a volcanic arc. {Name the type of plate boundary.|Which plate sinks in the subduction zone?|Sketch the convergent boundary.}",
        "Why does oceanic lithosphere {sink beneath|subduct under} continental lithosphere at a convergent boundary{|, and where does the trench form|, and what feeds the volcanic arc}?",
        "At the {Mid-Atlantic Ridge|East Pacific Rise|Gakkel Ridge} two plates move apart. {Where is the youngest seafloor|How does seafloor spreading make new crust|Why does the divergent boundary stand high}?",
        "Magnetic stripes in the seafloor are {symmetric about|parallel to} a mid-ocean ridge. How {do they support|are they produced by} seafloor spreading at a divergent boundary?",
        "Along the {San Andreas|Alpine|North Anatolian} Fault two plates slide past each other. {Why does this transform boundary have few volcanoes|What happens to a fence built across the transform fault|Is crust made or destroyed at a transform boundary}?",
        "The {Himalaya|Alps|Zagros Mountains} rose where two continental plates collided. Why does {this convergent boundary lack a trench|the crust thicken instead of sinking by subduction}?",
        "{East Africa|Iceland|The Red Sea region} is splitting along a rift valley. {Describe the plate motion at|Predict the future of|Name the faults that form at} this divergent boundary.",
        "Compare {slab pull with ridge push|mantle convection with slab pull} as causes of plate motion. Which {matters most at a subduction zone|acts at a spreading ridge}?",
    ],
    "Seismic waves": [
        "{Which arrives first at a seismometer|Which travels faster through the mantle|Which can travel through liquid}, a P wave or an S wave{|, and why}?",
        "S waves leave a shadow zone on the far side of the Earth from an earthquake. What does {this|the missing S wave} reveal about the {outer core|liquid layer of the core}?",
        "A seismogram shows the S wave arriving {12-95} seconds after the P wave. {What does the lag tell you about the epicentre|Would the lag be longer at a farther station|Why is one station too few to locate the epicentre}?",
        "{Describe|Sketch|Compare} the particle motion of {P waves and S waves|Love waves and Rayleigh waves|body waves and surface waves} as they pass a seismometer.",
        "One earthquake has magnitude {3.1-4.9} and another {5.5-7.8}. Compare {the amplitude on their seismograms|the energy in their seismic waves|the ground shaking near each epicentre}.",
        "Why do surface waves {cause more damage|have a larger amplitude|arrive later} than body waves in {a shallow|a distant|a large} earthquake?",
        "P waves {refract|change speed|partly reflect} when they {enter the outer core|cross the Moho|reach the inner core}. What does that show about the layers of the Earth's interior?",
        "Why does {soft mud|loose fill|wet sand} amplify the shaking from seismic waves, {and how would the seismogram differ on firm ground|even far from the earthquake's epicentre}?",
    ],
    "Rock cycle": [
        "{Granite|Gabbro|Diorite} has large crystals and {basalt|rhyolite|andesite} has small ones. How did the cooling of magma differ for these igneous rocks?",
        "{Obsidian|Pumice|Scoria} forms when lava cools quickly. {Is this igneous rock intrusive or extrusive|What is its texture|Why does the rock lack large crystals}?",
        "Describe how {sand becomes sandstone|mud becomes shale|gravel becomes conglomerate} through compaction and cementation of sediment{|, and name the rock family}.",
        "Put weathering, erosion, deposition and {cementation|compaction|burial} in order for the making of a sedimentary rock such as {sandstone|siltstone|shale}.",
        "Heat and pressure turn {limestone into marble|shale into slate|sandstone into quartzite|granite into gneiss}. {What happens to the minerals in|Would you expect foliation in|What is the parent of} the metamorphic rock?",
        "A hand specimen shows {foliation and aligned mica|bands of light and dark minerals|fossils in thin layers|rounded grains and cement}. Is the rock igneous, sedimentary or metamorphic?",
        "Trace a path through the rock cycle from {magma to sedimentary rock|sediment to metamorphic rock|metamorphic rock to igneous rock}, naming {each process|the source of energy for each step}.",
        "Why are fossils {common in sedimentary rock|destroyed by melting|rare in metamorphic rock}? Refer to {deposition and burial|heat and pressure|the rock cycle}.",
    ],
    "Maps; Units": [
        "On a map with a scale of 1:{24,000|50,000|100,000}, {a trail|a fault|a river} is {2.5-14.5} centimetres long. Convert this to {kilometres|metres} on the ground.",
        "Two contour lines {20|40|100} m apart in elevation are {1.5-6.5} centimetres apart on a 1:{25,000|50,000} map. Convert the gradient to {metres per kilometre|a percentage}.",
    ],
    "Graphs; Seismic waves": [
        "Use the travel-time graph to find the distance to the epicentre when the {lag|gap} between the P wave curve and the S wave curve is {2-9} minutes.",
        "A graph plots {P wave|S wave} speed against depth. {Where does the curve drop sharply|Where is the slope steepest}, and which layer of the Earth begins there?",
    ],
    "Plate boundaries; Units": [
        "The {Pacific|Nazca|Cocos|Australian} plate moves {5.1-9.9} centimetres per year towards a {trench|subduction zone}. Convert this rate to kilometres per million years.",
        "Seafloor {80-400} kilometres from a {spreading|mid-ocean} ridge is {4-12} million years old. Find the plate's rate in {centimetres|millimetres} per year.",
    ],
    "Maps; Plate boundaries": [
        "A map shows {trenches and volcanic arcs|ridges and transform faults} around the {Pacific|Indian Ocean|Caribbean}. Use the legend to mark each plate boundary and the compass direction of plate motion.",
    ],
}  # fmt: skip
SETTINGS = {
    "Graphs": "{A field team|Your lab group|A weather station|A survey} {plotted|collected} {weekly|monthly|ten years of} data {on a graph|as points on a graph|and drew the curve on a graph|for a line graph}.",
    "Units": "{A report|A field notebook|An old survey|A lab sheet} {gives|lists|records} {a measurement|each measurement} in {units that you must convert|metric units|the wrong units|units that need a conversion}.",
    "Maps": "{You are|A geologist is|A hiker is|Your group is} {planning a route|crossing the valley|checking the terrain} with {a topographic map|a contour map|a map and compass|the trail map}.",
    "Plate boundaries": "{Two tectonic plates|An oceanic plate and its neighbour|Plates of lithosphere} meet at {an active|a long|a young|a well-studied} {plate boundary|boundary|plate margin}.",
    "Seismic waves": "{A strong|A distant|A shallow|A deep} earthquake sends {seismic waves|P waves and S waves|body waves} {to a seismometer|through the Earth|to three stations|across the region}.",
    "Rock cycle": "{You examine|A geologist collects|Your group finds|A museum displays} {a rock|a rock specimen|rocks and minerals|a rock with visible minerals} from {an outcrop|a quarry|a road cutting|a beach}.",
}  # fmt: skip
NUMERICAL_REMINDERS = ["Round your answer to the nearest tenth.", "Show all your work and include units."]
WRITTEN_REMINDERS = ["Explain your reasoning in two or three complete sentences."]
SYSTEM_MESSAGES = [
    "You have {2-3} attempts left. Click Submit when you are ready to continue to the next page.",
    "Sorry, that is incorrect. You have {2-3} attempts left. Click the Hint button and try again.",
]
MISTAGGED = {"Rock cycle": "Maps", "Seismic waves": "Rock cycle"}
ODD_ONES = ['<p><img src="outcrop.png"></p>', ""]

_SLOT = re.compile(r"\{\{|\}\}|\{([^{}]*)\}")


class Filled(NamedTuple):
    """A wording with its slots filled, what each took, and the place of that among the slot's choices."""

    text: str
    taken: list[str]
    places: list[int]


def fill(wording: str, rng: random.Random) -> Filled:
    taken, places = [], []

    def choose(slot: re.Match[str]) -> str:
        if slot[1] is None:
            return slot[0][0]
        if bounds := re.fullmatch(r"([\d.]+)-([\d.]+)", slot[1]):
            taken.append(f"{rng.uniform(float(bounds[1]), float(bounds[2])):.{int('.' in slot[1])}f}")
            places.append(0)
        else:
            taken.append(rng.choice(choices := slot[1].split("|")))
            places.append(choices.index(taken[-1]))
        return taken[-1]

    return Filled(_SLOT.sub(choose, wording), taken, places)


def variants(wording: str, rng: random.Random) -> list[Filled]:
    drawn = (fill(wording, rng) for _ in range(10 * PER_WORDING))
    return list({filled.text: filled for filled in drawn}.values())[:PER_WORDING]


def answer_to(filled: Filled, answer: str | Callable[..., tuple[str | float, ...]], is_rounded: bool) -> str:
    def follow(slot: re.Match[str]) -> str:
        number = int(slot[1])
        return filled.taken[number] if slot[2] is None else slot[2].split("|")[filled.places[number]]

    def written(number: float) -> str:
        # A half rounds up, as it does at school. Where nothing says how to round, two decimals or three figures do.
        decimals = 1 if is_rounded else max(2, 2 - math.floor(math.log10(number)))
        return f"{number * (1 + 1e-12):,.{decimals}f}".rstrip("0").rstrip(".")

    if isinstance(answer, str):
        return re.sub(r"\{(\d)(?::([^{}]*))?\}", follow, answer)
    values = (float(each.replace(",", "")) if each[:1].isdigit() else each for each in filled.taken)
    return "".join(part if isinstance(part, str) else written(part) for part in answer(*values))


def dress(text: str, skills: str, rng: random.Random) -> str:
    """Add what a real export has: reminders, the system's messages and HTML."""
    setting = fill(SETTINGS[skills.split("; ")[-1]], rng).text
    parts = [setting, text] if rng.random() < 0.9 else [text]
    if rng.random() < (0.45 if "Units" in skills else 0.15):
        parts.append(rng.choice(NUMERICAL_REMINDERS if "Units" in skills else WRITTEN_REMINDERS))
    if rng.random() < 0.2:
        parts.append(fill(rng.choice(SYSTEM_MESSAGES), rng).text)
    return "".join(f"<p>{part}&nbsp;</p>" for part in parts) if rng.random() < 0.25 else " ".join(parts)


def make_rows() -> list[tuple[str, str, str, str]]:
    rng = random.Random(SEED)
    problems = [(text, "", "") for text in ODD_ONES]
    for skills, wordings in WORDINGS.items():
        pairs = zip(wordings, ANSWERS[skills], strict=True)
        drawn = ((filled, answer) for wording, answer in pairs for filled in variants(wording, rng))
        for place, (filled, answer) in enumerate(drawn):
            tag = skills if rng.random() < TAGGED_SHARE else ""
            text, tag = dress(filled.text, skills, rng), MISTAGGED.get(skills, tag) if place == 0 else tag
            problems.append((text, tag, answer_to(filled, answer, NUMERICAL_REMINDERS[0] in text)))
    rng.shuffle(problems)
    return [(f"ES{number:03}", *problem) for number, problem in enumerate(problems, 1)]


if __name__ == "__main__":
    with TARGET.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, lineterminator="\n").writerows([("id", "text", "skill", "answer"), *make_rows()])
