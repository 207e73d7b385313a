import numpy as np
import pytest

from eduanalytics.summaries import Document, Paragraph, knowledge_map, prepare, select
from eduanalytics.summaries.knowledge.routing import route
from eduanalytics.summaries.selection.standalone import is_unquotable, leans
from eduanalytics.summaries.speech import unpunctuated

FACT = "Fusion in the core heats the Sun."


@pytest.mark.parametrize(
    "sentence",
    [
        "If so, explain why.",
        "You may select more than one answer in the Canvas quiz.",
        "Something similar happens in the Sun.",
        "Looking at the lines in our figure, we see that hot stars are blue.",
        "The air is thin compared to that in the room where you are reading this text.",
        "To bring the last two sections together, sunspots and flares tend to occur together.",
        "The answer turns out to be 206,265 AU.",
        "Play on your calculator and see if you can get it.",
        "Okay, let's suppose you've got two stocks in your portfolio.",
        "You need to memorize these laws and understand them.",
        "When the water is cold, calculate its density.",
        "The energy given up in such a process is called the binding energy.",
        "Macrosystems: Using Sensor Data to Manage Water Quality.",
        "Our instructors never mark anything afterwards.",
        "We charged the host site a fee.",
        "The Crab Nebula is a fascinating object.",
        "There are several ways to weigh a star.",
        "The puzzle was solved in 1938.",
        "Eventually, it drops below the pressure in the atria.",
        "Some teachers join because they object to that cycle.",
        "The smaller star moves in front.",
        "Listing 4-1 shows a program with comments.",
        "A string has three parts, shown on the left: a pointer, a length and a capacity.",
        "On the right is a block of memory.",
        "Peer Instruction is described in Sec. II.",
        "Section IV C describes how problems are solved.",
        "Rates of growth are plotted in Fig. S1.",
        "Few cells can be counted by methods described thus far.",
        "Bats navigate by sound, for example.",
        "Markdown and HTML in a single repository.",
    ],
)
def test_a_summary_leaves_out_what_does_not_stand_alone(prepared, sentence):
    assert select(prepared(f"{sentence} {FACT}"), 100).text == FACT


@pytest.mark.parametrize(
    "sentence",
    [
        "Use of oxygen rises with exercise.",
        "Work is force times distance.",
        "Painters stretch canvas over wood.",
        "We call a function continuous if its graph has no jumps.",
        "Our Galaxy has spiral arms.",
        "A spleen lies on the left, under a diaphragm.",
        "Exercise raises blood pressure.",
        "It takes eight minutes for sunlight to reach Earth.",
        "The ventricles are the open spaces within the brain.",
    ],
)
def test_a_statement_that_looks_like_a_task_is_kept(prepared, sentence):
    assert sentence in select(prepared(f"{FACT} {sentence}"), 100).text


def test_a_sentence_brings_along_those_it_leans_on(prepared):
    collection = prepared(f"{FACT} It slowly makes helium. This gives off light.\n\nThey glow at night.")
    assert [list(collection.context.with_lead_in(at)) for at in range(4)] == [[0], [0, 1], [0, 1, 2], []]


def test_a_summary_quotes_a_leaning_sentence_only_with_its_lead_in(prepared):
    collection = prepared("A star forms from gas. The star then fuses hydrogen into helium for ages.")
    assert select(collection, 100).positions == (0, 1)
    assert select(collection, 9).positions == (0,)
    assert select(collection, 100, excluded=[0]).positions == ()
    assert select(collection, 100, pinned=[0]).positions == (0, 1)


def test_the_readings_say_whether_a_definite_noun_needs_introducing(prepared):
    facts = "The heart pumps blood. The valve shuts at once. "
    context = prepared(facts + "Surgeons can replace a valve in the heart.").context
    assert (context.stands_alone(0), context.stands_alone(1)) == (True, False)


def test_the_map_offers_no_noun_that_any_subject_uses(prepared):
    text = "The layer holds a magnet. An observation shows the presence of iron in the magnet. "
    text += "The layer is thin. The observation needs the presence of a coil. A **stratum** lies flat."
    assert set(knowledge_map(prepared(text))) == {"Magnet", "Stratum"}


def test_goals_and_the_map_quote_no_sentence_with_a_gap(prepared):
    collection = prepared(
        "The **trench** is [formula] deep near the **ridge**. A trench lies far from a ridge.",
        goals=["Trenches"],
    )
    graph = knowledge_map(collection)
    quoted = {at for _, at in graph.nodes(data="sentence")} | {at for *_, at in graph.edges(data="evidence")}
    assert quoted == set(collection.goals[0].sentences) == {1}


def test_the_map_offers_no_labels_as_concepts(prepared):
    text = (
        "Rocks deserve a look, and the following is a list. **Version 1** has a fault. A fault is a crack. "
    )
    assert set(knowledge_map(prepared(text + "Geologists take a look at the following."))) == {"Fault"}


def test_an_unpunctuated_transcript_gives_a_summary():
    said = [
        f"the {thing} is studied by people who measure its {measure} every single year"
        for thing, measure in zip(
            "crust mantle core ridge trench fault plume rift".split(),
            "age heat size height depth slip flow width".split(),
            strict=True,
        )
    ]
    lecture = Document("a.txt", "Lecture", (Paragraph("okay so " + " so um ".join(said)),))
    collection = prepare([lecture])
    assert [sentence.text for sentence in collection.sentences] == said
    assert select(collection, 30).sentences and unpunctuated([lecture]) == ["Lecture"]


def test_no_line_of_the_map_runs_through_a_label():
    rng = np.random.default_rng(0)
    centres = np.array([(92 * (x + y % 2 / 2), 76 * y) for y in range(5) for x in range(5)])
    halves = rng.uniform((15, 8), (42, 25), centres.shape)
    middles = centres + [0, 9] + halves * [0, 1]
    markers, labels = np.hstack([centres - 9, centres + 9]), np.hstack([middles - halves, middles + halves])
    links = [rng.choice(len(centres), 2, replace=False) for _ in range(40)]
    for ends, path in zip(links, route(markers, labels, links), strict=True):
        points = np.linspace(path[:-1], path[1:], 60).reshape(-1, 1, 2)
        assert not (abs(points - middles) < halves - 0.1).all(axis=2).any()
        assert (abs(path[[0, -1]] - centres[ends]) < (9.1, 60)).all()


@pytest.mark.parametrize(
    "sentence",
    [
        "During the next cycle, the leading spots point south.",
        "Appropriately, the rise is called a transition.",
    ],
)
def test_a_sentence_that_goes_on_from_the_last_brings_it_along(prepared, sentence):
    assert list(prepared(f"{FACT} {sentence}").context.with_lead_in(1)) == [0, 1]


def test_captions_on_lines_of_their_own_are_known_as_a_transcript_and_slides_are_not():
    line = "the plates move a little every year"
    captions, slides = (
        Document("a.txt", text[:3], (Paragraph(text),) * 20) for text in (line, line.capitalize())
    )
    assert unpunctuated([captions, slides]) == ["the"]


def test_a_bold_term_keeps_its_own_name_on_the_map(prepared):
    text = "Breathing is called **ventilation**. A ventilator pumps air. Nurses watch the ventilator."
    assert "Ventilation" in knowledge_map(prepared(text))


def test_german_that_goes_on_or_points_away_does_not_stand_alone():
    leaning = (
        "D.h. das Modell lernt auswendig.",
        "Darüber hinaus lernt es.",
        "Weitere Aktionen gibt es nicht.",
    )
    assert all(leans(sentence, "de") for sentence in leaning)
    assert not leans("Weiterbildung kostet Zeit.", "de")
    assert is_unquotable('Empfehlenswert ist Abschnitt "8.10 Naive Bayes".', "de")
