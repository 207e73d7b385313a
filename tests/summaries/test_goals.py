import pytest

from eduanalytics.readers.documents import read_document, split_goals
from eduanalytics.summaries import check_goals, prepare, summarize, with_goals


def test_the_sample_covers_every_goal_but_the_rock_cycle(sample):
    assert sample.uncovered_goals == (
        "Explain how igneous, sedimentary and metamorphic rocks form in the rock cycle",
    )
    assert sample.goals[-1].missing == ("igneous", "sedimentary", "metamorphic", "cycle")


@pytest.mark.parametrize(
    ("goal", "title"),
    [
        ("Students will be able to explain subduction", "Plate boundaries"),
        ("Graphs", "Reading travel-time graphs"),
        ("Describe the main causes of a tsunami", "Earthquake size and hazards"),
        ("Describe the rock cycle", None),
        ("Describe the structure and function of the heart", None),
        ("???", None),
    ],
)
def test_a_goal_leads_to_the_reading_that_teaches_it(sample, goal, title):
    [matched] = with_goals(sample, [goal]).goals
    assert [sample.sentences[position].title for position in matched.sentences[:1]] == (
        [title] if title else []
    )


def test_goals_can_be_one_text_with_blank_and_repeated_lines(sample):
    assert [goal.text for goal in with_goals(sample, "Maps\n\n Units \nMaps").goals] == ["Maps", "Units"]


def read_chapter(shared_data, number):
    [folder] = shared_data.glob(f"summaries/astronomy/{number}-*")
    goals = (folder / "goals.txt").read_text("utf-8").splitlines()
    return [read_document(path) for path in sorted(folder.glob("*.html"))], goals


@pytest.mark.parametrize("basis", ["sentence_model", "no_model"])
def test_a_shared_word_does_not_cover_a_goal(request, basis, shared_data, prepared):
    request.getfixturevalue(basis)
    cycle = prepared(
        "Few women take our workshops. Some instructors want to break the cycle by teaching in their own towns.",
        goals=["Describe the water cycle"],
    )
    assert cycle.uncovered_goals == ("Describe the water cycle",)
    neutrinos, sunspots = read_chapter(shared_data, 16)[1][-1], "Describe the sunspot cycle"
    assert "neutrinos" in neutrinos
    assert prepare(read_chapter(shared_data, 15)[0], [neutrinos, sunspots]).uncovered_goals == (neutrinos,)


def test_meaning_finds_a_goal_in_other_words(prepared, sentence_model):
    collection = prepared(
        "An earthquake happens when rocks along a fault suddenly slip and the ground shakes.",
        goals=["Explain why earthquakes occur at faults"],
    )
    assert not collection.goals[0].covered
    assert check_goals(collection)[0].sentences == (0,)


def test_a_reading_does_not_cover_a_goal_by_listing_it(prepared):
    goal = "Explain how glaciers carve valleys."
    assert prepared(f"{goal}\n\nLava cools into basalt.", goals=[goal]).uncovered_goals == (goal,)


def test_a_summary_never_waits_for_the_sentence_model(documents, monkeypatch):
    monkeypatch.setattr("eduanalytics.text.sentence_model.encode", lambda *_: pytest.fail("It was run."))
    assert summarize(documents, ["Explain subduction"], 100).sentences


@pytest.mark.parametrize(
    ("pasted", "goals", "headings"),
    [
        (
            "Week 3\nRead a map\nUnit 2: Rocks\nName a rock",
            ["Read a map", "Name a rock"],
            ["Week 3", "Unit 2: Rocks"],
        ),
        (
            "- Read a map\nexplain faults\nmRNA and genes",
            ["Read a map", "explain faults", "mRNA and genes"],
            [],
        ),
        ("- Read a map\nplate tectonics", ["Read a map", "plate tectonics"], []),
        ("1. Compare the\nthree rocks\n2. Maps", ["Compare the three rocks", "Maps"], []),
        ("You can:\nCompare two waves:\na) speed", ["Compare two waves:", "speed"], ["You can:"]),
        (
            "GEO 101 Learning objectives\nWrite clear learning objectives",
            ["Write clear learning objectives"],
            ["GEO 101 Learning objectives"],
        ),
        ("Week 3: Explain faults\nUnit conversion", ["Explain faults", "Unit conversion"], []),
    ],
)
def test_a_pasted_list_keeps_each_line(pasted, goals, headings):
    read = split_goals(pasted)
    assert (read, read.headings) == (goals, headings)
    assert split_goals("\n".join(read)) == goals


def test_a_promise_to_teach_a_goal_does_not_cover_it(prepared):
    goal = "Describe the equilibrium of the Sun"
    opening = "The Sun is an ordinary star. The Sun is hot. The Sun is large. "
    promise, lesson = "You will learn about its equilibrium.", "Pressure keeps the Sun in equilibrium."
    assert [prepared(opening + end, goals=[goal]).goals[0].covered for end in (promise, lesson)] == [
        False,
        True,
    ]


@pytest.mark.parametrize("basis", ["sentence_model", "no_model"])
def test_a_goal_is_covered_however_its_initials_are_written(request, basis, shared_data):
    request.getfixturevalue(basis)
    chapter = shared_data / "summaries" / "astronomy" / "18-the-stars-a-celestial-census"
    collection = prepare([read_document(chapter / "04-the-h-r-diagram.html")], ["Read an HR diagram"])
    [goal] = check_goals(collection)
    assert (goal.text, goal.covered, goal.missing) == ("Read an HR diagram", True, ())
