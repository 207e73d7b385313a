import random
from itertools import combinations

import pandas as pd
import pytest

from eduanalytics.answers import SegmentedClass, common_points, group_similar
from eduanalytics.answers.matching.statements import are_opposed, differing_words, read_statement
from eduanalytics.answers.matching.tokeniser import Vocabulary

# Each has two readings in braces.
OPPOSITES = """
Terminal 1 is {|not }connected to the positive terminal
The slab {does|doesnt} melt on its way into the mantle
The bulb lights {with|without} a closed path to the battery
The packet {reaches|fails to reach} the other host in time
The pressure is {|inversely }proportional to the volume of the gas
The enzyme is {|hardly }active in the acid of the stomach
The protocol is {|non-}blocking for the sender of the message
The switch is {not open and the bulb is lit|open and the bulb is not lit}
The window grows by {1|2} segments per round trip
The window grows by {one|three} segments per round trip
The ratio of the two masses is {1:2|2:1} in this compound
The probability of heads on this coin is {0.5|.05}
The area of the figure grows with {x²|x³} for large values
The slope of the line through both points is {3|-3}
The slope of the line through both points is {3|−3}
The slope of the line through both points is {|negative }3
The derivative of the cosine function is {|-}sin x
The ion left in the solution is {Cl-|Cl}
{-|}3 is the slope of the line through both points
{Quicksort is faster than bubble sort|Bubble sort is faster than quicksort} on long lists
{A is larger than B|B is larger than A} for all inputs
{The client sends the key to the server|The server sends the key to the client}
Heat flows {from the water to the ice|to the water from the ice} in the glass
The hawk {eats|is eaten by} the snake in this food chain
You {heat the acid and then add the salt|add the salt and then heat the acid}
The demand falls {because|so} the price of the good rises
The collision domain diameter {increases|decreases} by a factor of 10
The diameter {increases|decreases} when the speed of the link increases
The solution outside the cell is {hypertonic|hypotonic} to the cytoplasm
The product of this reaction is an {alkane|alkene} with a long chain
The salt that forms in the beaker is a {sulfate|sulfite} of copper
The nerve that carries the signal is {afferent|efferent} in this reflex
The iron in this reaction is {oxidized|oxidizing} all the time
The moon is {waxing|waning} during this part of the month
The second method gives the {most|least} accurate result
The second method needs {more|less} memory than the first
The second method is {better|worse} on long lists
The current is {the same|different} in both branches of the circuit
{All|Some} of the energy reaches the next level of the chain
The water moves {into|out of} the cell by osmosis
The light is {on|off} when the switch is closed
The flag is set when the queue is full {and|or} the timer fires
The test makes a type {I|II} error in this case
The genotype of the second parent must be {Aa|aa}
Bulb {A|B} is in a closed path with the battery
Slow start runs while cwnd {<|>} ss_thresh
Slow start runs while cwnd {<|<=} ss_thresh
The loop goes on while count {==|!=} limit
The loop goes on while {|!}done holds for the list
The total length of the path is x {+|-} y
The value of the expression is {(a+b)*c|a+(b*c)}
The number of possible orders is {n|n!} for this list
The density of the sample is mass{/|*}volume as usual
The reaction runs as reactant {->|<-} product when heated
The product of the reaction will {absorb|adsorb} the dye
The black mineral {scratches|is scratched} in the test
The packet needs 40 {ms|s} to reach the other host
The link carries 10 {Mb|MB} in each second
The station gives out 5 {mW|MW} of power
The water in the beaker is at 20 {°C|°F}
The glacier has moved 3{km|m} since then
The price of the good went up by 5{%|} that year
My verdict on this design is {👍|👎}
Die Platte taucht {|nicht }unter den Kontinent ab
Der Druck nimmt mit der Tiefe stark {zu|ab}
Die Spannung {steigt|sinkt} mit dem Widerstand der Leitung
Das ist {ein|kein} Beweis für die Bewegung der Platten
Der Wert der Funktion ist dort {0,5|5}
Use {a++|++a} in the loop
The function returns {a|} in this case
The loop ends when the counter reaches {a|}
The result is {a - b|b - a} for all inputs
{a|b} is the larger of both numbers
""".strip().splitlines()


def readings(line):
    before, _, rest = line.partition("{")
    choices, _, after = rest.partition("}")
    return [before + choice + after for choice in choices.split("|")], before + after


@pytest.mark.parametrize("line", OPPOSITES)
def test_opposites_stay_apart_even_beside_a_text_that_says_neither(line):
    pair, neither = readings(line)
    padding = " as we saw when we went through the long worked example in last week's lecture on this subject together"
    for texts in ([*pair], [*pair, neither, neither, *[pair[0]] * 7], [text + padding for text in pair]):
        assert not any({0, 1} <= set(members) for members in group_similar(texts))
    points = common_points(SegmentedClass({"a": pair[0], "b": pair[1]}, "sentences"))
    assert {len(point.excerpts) for point in points} == {1}


@pytest.mark.parametrize(
    "texts",
    [
        ["The slab stays cold.", "the slab stays cold", "- Slabs stay cold!", "2. The slab stayed cold"],
        ["The lithosphere is brittle", "The lithospehre is brittle", "The lithosphere is britle"],
        ["It does not melt", "It doesn't melt", "it doesnt melt"],
        ["It is a slab", "It is slab", "it is the slab"],
        ["A slab sinks (a cold one)", "The slab sinks (the cold one)"],
        ["You need 3 stations", "You need three stations"],
        ["The cold slab sinks into the mantle", "The cold slab sinks deep into the mantle"],
        ["Die Platten tauchen in den Mantel", "die Platte taucht in den Mantel."],
    ],
)
def test_differences_of_form_are_no_differences(texts):
    assert [sorted(members) for members in group_similar(texts)] == [list(range(len(texts)))]


NEGATED_ABROAD = """
De oceanische plaat is {|niet }koud en zwaar.
La plaque océanique est {|jamais }froide et dense.
La placca oceanica {|non }è fredda e pesante.
Den oceaniska plattan är {|inte }kall och tung.
Płyta oceaniczna {|nie }jest zimna i ciężka.
Okyanus levhası soğuk ve ağır {|değil}
Океаническая плита {|не }холодная и тяжёлая.
Lempeng samudra itu {|tidak }dingin dan berat.
""".strip().splitlines()


@pytest.mark.parametrize("line", NEGATED_ABROAD)
@pytest.mark.parametrize("classmates", [[], ["The oceanic plate is cold and heavy."] * 20])
def test_in_another_language_only_the_same_words_say_the_same(line, classmates):
    (plain, negated), _ = readings(line)
    assert [0, 2] in group_similar([plain, negated, f" {plain}!", *classmates])


def test_the_commonest_wording_of_the_largest_group_comes_first():
    texts = ["No idea", "Cold slabs sink deep into mantle", *["Cold slabs sink into mantle"] * 2, "", " "]
    assert group_similar(texts) == [[2, 3, 1], [4, 5], [0]]
    assert group_similar([]) == []


def test_a_group_never_holds_an_opposed_pair():
    rng = random.Random(0)
    slots = ["the", "cold|hot|", "slab", "|not", "sinks|rises", "quickly|slowly|", "into mantle rock", "|3|4"]
    texts = [" ".join(rng.choice(slot.split("|")) for slot in slots) for _ in range(300)]
    groups, vocabulary = group_similar(texts), Vocabulary(texts, "en")
    assert sorted(position for members in groups for position in members) == list(range(300))
    assert len(groups) < len({tuple(text.split()) for text in texts})
    for members in groups:
        used = {word for position in members for word in texts[position].split()}
        assert not any(
            set(pair) <= used for pair in ["34", ("cold", "hot"), ("sinks", "rises"), ("quickly", "slowly")]
        )
        statements = {read_statement(texts[position], vocabulary) for position in members}
        assert not any(are_opposed(one, other) for one, other in combinations(statements, 2))


def test_differing_words_are_offsets_into_the_text():
    text, other = "🌋 The slab sinks 3 km, slowly.", "Slabs sink 4 km"
    found = differing_words(text, other, Vocabulary([text, other], "en"))
    assert [text[start:end] for start, end in found] == ["🌋", "3", "slowly"]


@pytest.mark.parametrize(("name", "least_share"), [("scientsbank", 0.08), ("saf_en", 0.03)])
def test_grouped_answers_got_the_same_score_from_people(shared_data, name, least_share):
    table = pd.read_csv(shared_data / "answers" / name / "answers.csv", dtype=str, keep_default_na=False)
    agreeing = [
        group.score.iloc[first] == group.score.iloc[other]
        for _, group in table.groupby("question_id")
        for first, *rest in group_similar(group.answer)
        for other in rest
    ]
    assert len(agreeing) >= least_share * len(table)
    assert sum(agreeing) >= 0.93 * len(agreeing)


def test_a_large_class_reports_its_progress_and_gives_the_same_points():
    answers = {str(number): f"The slab sinks {number % 2_500} km." for number in range(4_000)}
    sentences, told = SegmentedClass(answers, "sentences"), []
    points = common_points(sentences, lambda done, stage: told.append(done))
    assert told == sorted(told) and told[0] < 0.3 < told[-1] <= 1
    assert [len(point.excerpts) for point in points] == [2] * 1_500 + [1] * 1_000
