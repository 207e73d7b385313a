import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse import csr_array

from eduanalytics import InputError, limits
from eduanalytics.readers.documents import read_pasted
from eduanalytics.summaries import METHODS, Document, Paragraph, Sentence, explain, prepare, select, summarize
from eduanalytics.summaries.figures import FEATURE_LABELS, reasons_figure
from eduanalytics.summaries.knowledge.gazetteer import Gazetteer
from eduanalytics.summaries.selection.picking import Extract, fill_greedily
from eduanalytics.summaries.selection.standalone import is_unquotable, is_whole, leans, without_pointer
from eduanalytics.text.vectors import unit_rows

every_method = pytest.mark.parametrize("method", METHODS)


@every_method
@pytest.mark.parametrize("budget", [0, 3, 12, 100, 401, 10_000])
def test_a_summary_is_quotations_in_order_within_its_budget(sample, method, budget):
    summary = select(sample, budget, method)
    assert summary.words <= budget
    assert budget not in (100, 401) or summary.words > 0.85 * budget
    assert list(summary.positions) == sorted(set(summary.positions))
    for s in summary.sentences:
        assert sample.documents[s.document].paragraphs[s.paragraph].text[s.start : s.end] == s.text


@every_method
def test_the_default_length_is_five_percent(sample, method):
    assert select(sample, method=method).budget == round(0.05 * sample.words)


@every_method
@pytest.mark.parametrize("text", ["Plates move.", "This is all there is.", "plates move", "It is."])
def test_one_sentence_is_its_own_summary(method, text):
    assert summarize([read_pasted(text)], method=method).text == text


@every_method
def test_text_in_capitals_gives_sentences(documents, method):
    shouted = read_pasted("\n\n".join(p.text.upper() for p in documents[0].paragraphs))
    summary = summarize([shouted], words=80, method=method)
    assert len(summary.sentences) >= 3
    assert method != "coverage" or not any(s.text.startswith(("IT ", "HE ")) for s in summary.sentences)


def test_a_repeated_file_changes_nothing(documents):
    assert summarize(documents * 2, words=200) == summarize(documents, words=200)


def test_a_reading_in_freer_prose_is_not_crowded_out(documents):
    rng = np.random.default_rng(0)
    unique = (" ".join("".join(rng.choice(list("bdgkmaou"), 7)) for _ in range(10)) for _ in range(200))
    essay = read_pasted(" ".join(f"{sentence.capitalize()}." for sentence in unique))
    summary = summarize([*documents, essay], words=400)
    assert sum(len(s.text.split()) for s in summary.sentences if s.document == len(documents)) >= 80
    assert summary.words > 370


def test_slides_contribute_beside_prose(documents):
    slides = read_pasted(
        "# Glaciers\n\n- Glaciers carve deep valleys\n- Moraines mark a glacier's former edge"
    )
    assert "Glaciers carve deep valleys" in summarize([documents[0], slides], words=1000).text


@every_method
def test_pins_stay_exclusions_go_and_the_rest_adapts(sample, method):
    before = select(sample, 150, method)
    [pin] = sample.find(["It is about 100 kilometres thick."])
    after = select(sample, 150, method, pinned=[pin], excluded=before.positions[:2])
    assert pin in after.positions
    assert not set(before.positions[:2]) & set(after.positions)
    assert set(after.positions) - set(before.positions) - {pin}
    assert after.words <= 150


def test_excluding_a_sentence_excludes_its_copies(prepared):
    collection = prepared(
        "Faults slip in sudden jerks. Rock bends before it breaks.", "Faults slip in sudden jerks."
    )
    assert select(collection, 50).text.count("Faults") == 1
    assert select(collection, 50, excluded=[2]).text == "Rock bends before it breaks."


@every_method
def test_emphasis_restricts_and_never_pads(sample, method):
    waves = sample.layout.document == 3
    summary = select(sample, 5000, method, emphasis=waves)
    assert {sentence.title for sentence in summary.sentences} == {"Seismic waves"}
    assert select(sample, 100, method, emphasis=np.zeros(len(waves))).sentences == ()


@every_method
def test_emphasis_leans(sample, method):
    hazards = sample.layout.document == 7
    plain, leaning = (select(sample, 200, method, emphasis=1 + lean * hazards) for lean in (0, 2))
    assert hazards[list(leaning.positions)].sum() > hazards[list(plain.positions)].sum()


def test_weighting_the_goals_serves_more_of_them(sample):
    def served(weight):
        chosen = set(select(sample, 250, weights={"goals": weight}).positions)
        return sum(bool(chosen & set(goal.sentences)) for goal in sample.goals)

    assert served(0) < served(5) == 9


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"method": "best"}, "no method called 'best'"),
        ({"words": -1}, "negative"),
        ({"method": "mead", "weights": {"gazetteer": 2}}, "centroid and position"),
        ({"emphasis": [1, 2]}, "each sentence"),
    ],
)
def test_bad_options_are_named(sample, options, message):
    with pytest.raises(InputError, match=message):
        select(sample, **options)


def test_no_text_and_too_much_text_are_refused(documents, monkeypatch):
    for nothing in ([], [Document("a", "a", ())], [Document("a", "a", (Paragraph("…"),))]):
        with pytest.raises(InputError, match="no text"):
            prepare(nothing)
    monkeypatch.setattr(limits, "READING_WORDS", 1000)
    with pytest.raises(InputError, match="1,000 words"):
        prepare(documents)


def test_the_papers_features_by_hand(prepared):
    collection = prepared(
        "# A\n\nRock rock bends. Ice flows.\n\nSand drifts in Iceland.\n\n## B\n\nRock melts."
    )
    features = collection.cogent_features
    assert features.position.tolist() == pytest.approx([1, 2**-0.5, 3**-0.5, 0.5])
    assert features.hypertext.tolist() == pytest.approx([1, 1 / 2, 1 / 2, 5 / 6])
    assert features.gazetteer.tolist() == pytest.approx([0, 0, 0.25 / 1.25, 0])
    rock, other = 3 * (1 + np.log(5 / 3)), 1 + np.log(5 / 2)
    assert features.centroid.tolist() == pytest.approx(
        np.array([2 * rock + other, 2 * other, 3 * other, rock + other]) / (2 * rock + other)
    )
    assert explain(collection, 1, "mead", {"position": 2}).position == pytest.approx(2 * 2**-0.5)


def test_the_papers_cut_offs_and_reranker(prepared):
    dense = "Dense oceanic lithosphere sinks beneath lighter continental crust at deep trenches."
    wordy = "It is one of the things that we have to do with a map."
    collection = prepared(f"Plates move very slowly. {dense} {dense.replace('deep', 'long')} {wordy}")
    assert select(collection, 100, "mead").text.split("\n") == [dense, wordy]
    assert select(collection, 100, "cogent").text == dense


@every_method
def test_every_feature_has_a_label(sample, method):
    contributions = explain(sample, 0, method)
    assert set(contributions.index) <= set(FEATURE_LABELS)
    bars = reasons_figure(contributions).data[0]
    assert bars.y[-1] == FEATURE_LABELS[contributions.idxmax()]


def test_the_gazetteer_knows_forms_lists_and_namesakes():
    gazetteer = Gazetteer(["Springfield"] * 30 + ["Parkfield"])
    text = (
        "In Chile, Mt. St. Helens and the Gulf of Mexico are far from the Tonga Trench, said Jordan's turkey."
    )
    assert gazetteer.find(text)[:4] == ["Chile", "Mt. St. Helens", "Gulf of Mexico", "Tonga Trench"]
    assert gazetteer.find("ETNA IS IN ITALY.") == ["ETNA", "ITALY"]
    common, unique = gazetteer.scores([["Springfield"], ["Parkfield"]])
    assert unique > 10 * common


@pytest.mark.parametrize(
    "sentence",
    [
        "This makes the crust thin.",
        "THEY MOVE VERY SLOWLY.",
        "However, the mantle is solid.",
        "The mantle, however, is solid.",
        "When heated by magma, these rocks change.",
        "In Figure 12.4, the crust is thin.",
        "The crust (Fig. 3) is thin.",
        "See Table 2 for the speeds.",
        "The waves described above are slow.",
        "We saw that clusters are old.",
        "Why is the crust thin?",
        "The layers are as follows:",
        "No: the core is liquid.",
        "Round your answer to one place.",
        "The crust is thin (as drilling shows.",
        "The mantle has currents as well.",
        "Fortunately, waves reach the core.",
        "All the other plates were moving north.",
        "More dangerous are lahars, which bury towns.",
        "In a few cases, two cones form.",
        "Basalt tells us something fundamental about the mantle.",
    ],
)
def test_sentences_that_lean_on_others(sentence):
    assert leans(sentence) or is_unquotable(sentence)


@pytest.mark.parametrize(
    "sentence",
    [
        "The water table falls in summer.",
        "Table Mountain is made of sandstone.",
        "Italy lies on a plate boundary.",
        "Rocks such as basalt are dense.",
        "In contrast to basalt, granite is light.",
        "Second-order streams join two headwaters.",
        "pH measures how acidic water is.",
        "More lava is erupted at ridges than on land.",
        "Basalt forms at ridges as well as at hot spots.",
    ],
)
def test_sentences_that_stand_alone(sentence):
    assert is_whole(sentence) and not (leans(sentence) or is_unquotable(sentence))


@pytest.mark.parametrize(
    "sentence", ["Day 2 a.m.: Version control.", "To make the world better.", "5–8 show that we are."]
)
def test_what_only_looks_like_a_sentence(sentence):
    assert not is_whole(sentence)


def test_only_a_closing_pointer_is_removed():
    assert without_pointer("Die Kruste ist dünn (siehe Abb. 2).") == "Die Kruste ist dünn."
    assert without_pointer("Salt is a mineral (table salt).") == "Salt is a mineral (table salt)."


@pytest.mark.parametrize(
    "sentence", ["Berechnen Sie die Grenzfrequenz!", "Für zwei Pole skizzieren Sie den Verlauf."]
)
def test_a_german_task_is_no_statement(sentence):
    assert is_unquotable(sentence, "de")


def test_the_name_of_an_attached_file_is_no_statement():
    assert is_unquotable("Week 3 Forest Soils Lecture.pdf")


@pytest.mark.parametrize("method", ["coverage", "cogent", "mead"])
def test_a_sentence_with_a_gap_is_never_quoted(prepared, method):
    gap = "Doubling the speed of a moving body multiplies its kinetic energy by [formula] in every case."
    assert select(prepared(f"{gap} Friction turns motion into heat."), 100, method, pinned=[0]).positions == (
        1,
    )
    assert select(prepared(gap), 100, method).positions == ()


def test_german(prepared):
    collection = prepared(
        "Die Lithosphäre ist in mehrere Platten zerbrochen. Diese bewegen sich z. B. um einige Zentimeter im Jahr. "
        "Erdbeben entstehen an den Grenzen der Platten. Dabei wird viel Energie frei.",
        goals=["Erklären, wo ein Erdbeben entsteht", "Die Photosynthese beschreiben"],
    )
    assert (collection.language, select(collection, 100).positions) == ("de", (0, 1, 2, 3))
    assert [collection.context.stands_alone(at) for at in range(4)] == [True, False, True, False]
    assert [goal.sentences for goal in collection.goals] == [(2,), ()]


def test_each_sentence_says_where_it_stands():
    waves = Paragraph(
        "P waves push. S waves shear (Figure 2). Both travel.", ("Waves", "Kinds"), ((14, 21),), page=3
    )
    documents = [
        Document("a", "Faults", (Paragraph("Faults slip.", ("Faults",)),)),
        Document(
            "b", "Waves", (Paragraph(" "), Paragraph("Waves spread."), replace(waves, page_turns=(40,)))
        ),
    ]
    sentences = prepare(documents).sentences
    assert [(s.document, s.paragraph, s.source) for s in sentences] == [
        (0, 0, "Faults"),
        (1, 1, "Waves"),
        *((1, 2, f"Waves, Kinds, p. {page}") for page in (3, 3, 4)),
    ]
    shear = Sentence("S waves shear.", "Waves", "Kinds", 3, ((0, 7),), 1, 2, 14, 39)
    assert sentences[-2] == shear and sentences[3:4] == (shear,) and sentences.with_bold == {3: shear}


def test_a_summary_does_not_wait_for_scikit_learn():
    program = (
        "import sys; from eduanalytics.summaries import *;"
        "print(summarize([Document('a', 'A', (Paragraph('Plates move very slowly.'),))], 'Plates').text);"
        "print('sklearn' in sys.modules)"
    )
    said = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert said.splitlines() == ["Plates move very slowly.", "False"]


@pytest.mark.parametrize("seed", range(5))
def test_the_reranker_agrees_with_all_cosines(seed):
    rng = np.random.default_rng(seed)
    vectors = unit_rows(csr_array(rng.random((60, 8)) * (rng.random((60, 8)) < 0.4)))
    extract = Extract(np.ones(60), vectors, 60)
    for position in range(4):
        extract.add(position)
    expected = (vectors @ vectors[:4].T).toarray().max(axis=1) >= 0.7
    assert [extract.repeats(position) for position in range(60)] == expected.tolist()


@pytest.mark.parametrize("seed", range(5))
def test_lazy_greedy_picks_what_plain_greedy_would(seed):
    rng = np.random.default_rng(seed)
    counts, ratios, costs = (rng.random((40, 30)) < 0.2) * 1.0, rng.random(30), rng.random(40) + 1
    expected = []
    for _ in range(10):
        gains = counts @ ratios ** (1 + counts[expected].sum(axis=0)) / costs
        gains[expected] = -1
        expected.append(gains.argmax())
    extract = Extract(np.ones(40), csr_array(np.eye(40)), 10)
    fill_greedily(
        extract, np.arange(40), csr_array(counts), np.zeros(30), lambda at, n: ratios[at] ** (1 + n), costs
    )
    assert extract.positions == expected
