"""The answers to the invented wordings of make_sample_bank.py, in the same order. They are model-written.

A wording's slots are numbered from 0. In an answer, {1} is what slot 1 took, and {1:a|b} follows its choice. A
function takes what the slots took, and returns words and numbers to be written one after the other.
"""
# ruff: noqa: E501

DAYS_IN_A_YEAR = 365.25


def power_of_ten(value):
    mantissa, exponent = f"{value * (1 + 1e-12):.1e}".split("e")
    return rf"${mantissa} \times 10^{{{int(exponent)}}}$"


def slope(quantity, x1, y1, x2, y2):
    return (
        f"The slope is ({y2:g} − {y1:g}) / ({x2:g} − {x1:g}) = ",
        (y2 - y1) / (x2 - x1),
        f". It is positive, so {quantity} is increasing.",
    )


def yearly_rate(_, centimetres, period, unit):
    periods = {"day": 365, "week": 52}[period]
    return centimetres * periods / {"metres": 100, "kilometres": 100_000}[
        unit
    ], f" {unit} per year, with {periods} {period}s in a year."


def long_time(millions, unit):
    in_a_year = {"seconds": DAYS_IN_A_YEAR * 86_400, "days": DAYS_IN_A_YEAR, "thousands of years": 0.001}[
        unit
    ]
    return (f"{power_of_ten(millions * 1e6 * in_a_year)} {unit}, to two significant figures.",)


def temperature(_, celsius, scale):
    kelvin, fahrenheit = (celsius + 273.15, " K"), (celsius * 1.8 + 32, " °F")
    return {"kelvin": kelvin, "Fahrenheit": fahrenheit}.get(scale, (*kelvin, " and ", *fahrenheit))


def conversion_factor(top, bottom, units):
    large, small = units.split(" to ")
    return f"1,000 {small} / 1 {large}, which gives ", 1000 * top / bottom, f" {small}."


def magnitudes(small, large, measure):
    if "shaking" in measure:
        return (
            "At a like depth and on like ground, the larger one shakes harder, for longer and over a wider area.",
        )
    is_energy = "energy" in measure
    ratio = float(f"{10 ** ((1.5 if is_energy else 1) * (large - small)):.2g}")
    return (
        "The larger has about ",
        ratio,
        " times the energy." if is_energy else " times the amplitude, at the same distance.",
    )


def gradient(rise, centimetres, scale, unit):
    rise_over_run = rise / (centimetres * scale / 100)
    return (100 * rise_over_run, "%") if unit == "a percentage" else (1000 * rise_over_run, f" {unit}")


ANSWERS = {
    "Graphs": [
        "The {1} in which the curve {2:has its steepest upward slope|is highest on the vertical axis|has its steepest downward slope}.",
        "Time goes along the horizontal axis and {0} up the vertical one, each with its unit. The description says where the curve rises, falls or stays level.",
        slope,
        "Expect a {0:positive|positive|negative|negative} correlation. {1:Points that rise to the right show a positive one, and points that fall a negative one|The closer the points lie to one line, the stronger it is}. The outlier is the point farthest from the trend.",
        "The line follows the points, with about as many above it as below. {1:Extend it to the next value on the horizontal axis, and read its height|The intercept is its height where the horizontal value is zero|Its slope gives the sign of the correlation, which is strong if the points lie close to it}.",
        "{1:Equal steps on the axis are equal ratios, so growth by a constant factor plots as a straight line|By ratio, not by difference: halfway between 10 and 100 is about 32|A straight rising line would become a curve that bends ever more steeply upwards}.",
        "Read the top of the {2} bar. It is {2:above|below} the {3}, unless {3:every bar has|more than half of the bars have} that height.",
        "{0:Temperature|Rainfall|Depth}, which is the independent variable. {0:Evaporation|Discharge|Pressure} goes on the vertical axis, and rises with it.",
    ],
    "Units": [
        lambda _, kilometres, unit: (kilometres * {"metres": 1e3, "centimetres": 1e5, "millimetres": 1e6}[unit], f" {unit}"),
        yearly_rate,
        lambda grams, volume, _, unit: (grams / volume * (1000 if unit.startswith("kilo") else 1), f" {unit}"),
        lambda density, _: (f"{density:g} g/cm³ × (1 kg / 1,000 g) × (1,000,000 cm³ / 1 m³) = ", 1000 * density, " kg/m³, so one cubic metre has a mass of ", 1000 * density, " kg."),
        long_time,
        temperature,
        lambda _, mantissa, exponent, unit: (f"{power_of_ten(mantissa * 10**exponent * (1e3 if unit == 'litres' else 1e-9))} {unit}",),
        conversion_factor,
    ],
    "Maps": [
        lambda interval, _, lines, index: (f"{index:g} + {lines:g} × {interval:g} = ", index + lines * interval, " m"),
        "The {0} side is {2:steep: its elevation changes a lot in a short distance|gentle: its elevation changes little over a long distance}.",
        "The V points uphill, towards the higher end, so the water flows out of its open end.",
        "Read the latitude of the {0} from the sides of the map, and its longitude from the top or bottom. Give the latitude first, with N or S for the hemisphere, and then the longitude, with E or W.",
        "Draw a line from the {0} to the {1}. The bearing is the angle at the {0}, clockwise from north to that line, from 000° to 360°.",
        "Match the symbol in the legend. Give the easting before the northing, and take the direction from the {1} towards the symbol.",
        lambda large, small, asked: (f"The 1:{small:,.0f} map, on a sheet of the same size." if "covers" in asked else f"The 1:{large:,.0f} map, which has the larger scale.",),
        "{2:A depression: the tick marks point downhill, into the hollow|It is a depression, so its floor lies below that contour, by less than one contour interval}.",
    ],
    "Plate boundaries": [
        "It is a convergent boundary. The oceanic {0:Nazca|Juan de Fuca|Pacific} plate sinks at the trench, beneath the {0:South|North|North} American plate, which carries the volcanic arc.",
        "It is denser than continental lithosphere.{1:| The trench forms where it bends down, off the edge of the continent.| Water from the sinking plate makes the mantle above it melt, and that magma feeds the arc.}",
        "{1:At the crest of the ridge|Mantle rises into the gap and partly melts, and the magma cools into new oceanic crust|The young lithosphere there is hot, and so less dense}.",
        "New crust records the direction of the Earth's magnetic field as it cools at the ridge. The field reverses from time to time, and spreading carries matching stripes away on both sides.",
        "{1:No plate sinks and no mantle rises there, so little rock melts|It breaks, and its two parts are offset sideways|Neither: the plates only slide past each other}.",
        "Continental crust is too buoyant to sink far, so no trench forms, and the crust folds and thickens instead.",
        "{1:The plates move apart, which stretches and thins the crust|If spreading goes on, the rift widens and new oceanic crust forms along it|Normal faults}.",
        "Slab pull is the weight of a sinking plate. {0:Ridge push is the plate sliding off the high ridge|Convection drags on the plate from below}. Slab pull matters most at a subduction zone, and {0:ridge push|convection} acts at a spreading ridge.",
    ],
    "Seismic waves": [
        "The P wave. {0:It travels faster|Rock resists being squeezed more than it resists being sheared|A liquid can be squeezed, but it does not resist the shearing of an S wave}.",
        "The outer core is liquid, as S waves cannot pass through a liquid.",
        lambda lag, asked: ({"What": f"Its distance from the station, roughly 8 to 10 km for each of the {lag:g} seconds, but not its direction.", "Would": "Yes: the slower S wave falls further behind with distance.", "Why": "The lag gives only a distance, and so a circle. It takes three circles to fix one point."}[asked.split()[0]],),
        "{1:P waves move the ground back and forth along their path, and S waves move it at right angles to their path|Love waves move the ground from side to side, and Rayleigh waves roll it in vertical ellipses|Body waves move rock along their path (P) or across it (S). Surface waves move the ground from side to side (Love) or roll it (Rayleigh)}.",
        magnitudes,
        "{0:Their larger and longer motion shakes buildings harder|Their energy spreads along the surface, not through the whole Earth, so they weaken more slowly|They travel more slowly}.",
        "The Earth has layers with sharp boundaries. Here {1:the solid mantle gives way to a liquid, where P waves slow down|the crust gives way to the denser mantle, where P waves speed up|the liquid outer core gives way to a solid, where P waves speed up}.",
        "Waves slow down in soft ground, so their energy is packed into a larger amplitude{1:. On firm ground the trace would be smaller and shorter|, however far they have come}.",
    ],
    "Rock cycle": [
        "{0} cooled slowly underground, so its crystals had time to grow. The {1} cooled quickly, at or near the surface.",
        "{0} is extrusive. It cooled too quickly for crystals to grow, and is {0:glassy|glassy and full of gas bubbles|fine-grained and full of gas bubbles}.",
        "Burial presses the {0:sand|mud|gravel} together and squeezes out water. Minerals from groundwater then cement it into {0:sandstone|shale|conglomerate}, a sedimentary rock.",
        "Weathering, erosion, deposition, and then {0}.",
        "{0:Limestone|Shale|Sandstone|Granite} is the parent. {0:Its calcite recrystallises without melting, usually with no foliation|Its clay turns into tiny aligned micas without melting, which gives foliation|Its quartz recrystallises without melting, usually with no foliation|Its minerals recrystallise into light and dark bands without melting, which gives foliation}.",
        "{0:Metamorphic|Metamorphic|Sedimentary|Sedimentary}.",
        "{0:Cooling to igneous rock, as it loses the Earth's internal heat; weathering, erosion and deposition, driven by the Sun and gravity; then compaction and cementation, under the weight above|Compaction and cementation to sedimentary rock, under the weight above; then metamorphism, driven by the Earth's internal heat and pressure|Melting to magma, driven by the Earth's internal heat; then cooling and crystallisation, as that heat is lost}.",
        "Sediment buries remains gently, at low temperature, and so preserves them. Later in the rock cycle, heat and pressure distort most fossils, and melting leaves none.",
    ],
    "Maps; Units": [
        lambda scale, _, centimetres, unit: (scale * centimetres / {"metres": 100, "kilometres": 100_000}[unit], f" {unit}"),
        gradient,
    ],
    "Graphs; Seismic waves": [
        "Find where the S curve lies {1} minutes above the P curve, and read the distance below on the horizontal axis.",
        "At a depth of about 2,900 km, where {0:the speed falls from about 14 to 8 km per second|S waves stop altogether}. The liquid outer core begins there.",
    ],
    "Plate boundaries; Units": [
        lambda _, centimetres, __: (10 * centimetres, " kilometres per million years"),
        lambda kilometres, _, millions, unit: (kilometres / millions / (10 if unit == "centimetres" else 1), f" {unit} per year"),
    ],
    "Maps; Plate boundaries": [
        "{0:Each trench marks a convergent boundary, where the sinking plate moves towards the volcanic arc|Each ridge marks a divergent boundary, and the plates move away from it, parallel to the transform faults}.",
    ],
}  # fmt: skip
