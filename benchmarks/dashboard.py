"""The dashboard in Chromium, beside an empty Streamlit page with Streamlit's own settings.

Each time is on the browser's clock, from the request that an action sends until the page is next painted.
The empty page has one slider. It is open throughout and is moved between our actions, so both meet the same load.

- Slider: the median of 9 moves of the Skills page's first threshold, taking turns with the empty page.
- Drag: the good handle, or the pass mark, is swept to and fro for three seconds. A repaint is a frame in which
  the Keep bar shows a newly rated value. The lattice and the heatmap come from the same run.
- Pages: a tour of `real`'s courses opens each page and view, and uses its main controls. It is made twice.
  The first loads the data and the second, with other values, is judged: every action must be within 4x the
  empty page's median so far or show a spinner or progress bar. One that is not is timed twice more, and its median
  counts. A row gives a page's slowest action, and the slowest of the first tour.
- Launch: from starting the server until a fresh tab has drawn the Overview's last card, beside an empty app
  that imports pandas and Plotly. The median of 3, taking turns.
"""

import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median

from benchmarks import courses, real
from benchmarks.harness import Figure
from tests import driving

EMPTY_PAGE = "import streamlit as st\nst.text(st.slider('x', 0, 100, 50))\n"
SLIDER_TARGETS = {300: 1.5, 3_000: 1.5, 30_000: 2}
CLICK_TARGET, LAUNCH_TARGET = 4, 2
DRAG_SECONDS, REPAINTS_TARGET = 3, 10
SIZES = {"usual": 1, "ten times": 10}
QUIET_MS = 150

WATCH_PROGRESS = """new MutationObserver(() => {
  window.showedProgress ||= !!document.querySelector("[data-testid=stSpinner], [data-testid=stProgress]");
}).observe(document, { subtree: true, childList: true });"""
COUNT_REPAINTS = """() => {
  let shown;
  const look = () => {
    const text = document.querySelector("[data-testid=stBottom]")?.textContent;
    if (text !== shown) [shown, window.repaints] = [text, window.repaints + 1];
    requestAnimationFrame(look);
  };
  look();
}"""


def slide(label, tab, turn):
    tab.get_by_role("slider", name=label).first.press("ArrowRight" if turn % 8 < 4 else "ArrowLeft")


def pick(label, tab, turn):
    tab.get_by_role("combobox", name=label).first.click()
    options = tab.get_by_role("option", selected=False)
    options.first.wait_for()
    options.nth(turn % options.count()).click()
    # A list of several choices stays open.
    tab.keyboard.press("Tab")


def search(label, tab, turn):
    box = tab.get_by_role("textbox", name=label).or_(tab.get_by_role("searchbox", name=label)).first
    box.fill(("10", "ba", "2", "ko")[turn % 4])
    box.press("Enter")


def press(label, tab, _):
    tab.get_by_role("button", name=label).first.click()


def give(label, tab, turn):
    """Grade an answer or, where a batch of suggestions is on offer, accept that."""
    tab.wait_for_timeout(QUIET_MS)
    press("Accept" if tab.locator(".row").count() else label, tab, turn)


def follow(page, tab, _):
    in_menu = driving.menu_link(tab, page)
    (tab.get_by_test_id("stSidebar").get_by_role("link") if page == "Courses" else in_menu).first.click()


def view(name, tab, _):
    tab.get_by_role("radiogroup", name="View").first.get_by_role("radio", name=name, exact=True).click()


# The controls to use, by page and view. Every view is opened, whether or not it is named here.
CONTROLS = {
    "Skills": {"Questions": [(pick, "Skill set"), (slide, "Pass mark"), (search, "Find a student")]},
    "Overview": {None: [(slide, "Good"), (pick, "Exam"), (pick, "Section"), (press, "Clear value")]},
    "Students": {"Who needs help": [(slide, "Weak")], "One student": [(pick, "Student")]},
    "Exam": {"Questions": [(pick, "Question")]},
    "Topics": {"Topics": [(pick, "Topic")], "Problems": [(search, "Search")]},
    "Summaries": {"Summary": [(slide, "Length")], "Map": [(pick, "Concept")]},
    "Answers": {"Read": [(search, "Find")], "Grade": [(give, "No points")]},
    "Study": {"Study pack": [(pick, "Skills")]},
    "Handouts": {None: [(slide, "Good")]},
    "Add files": {},
    "Courses": {},
}


def empty_app(folder, imports=""):
    folder.mkdir(exist_ok=True)
    (folder / "empty.py").write_text(imports + EMPTY_PAGE)
    command = (str(Path(sys.executable).with_name("streamlit")), "run", "empty.py")
    return driving.Server(
        folder, "--server.address", "127.0.0.1", "--browser.gatherUsageStats", "false", command=command
    )


def seconds(tab, action, turn):
    return driving.timed(tab, partial(action, tab, turn), QUIET_MS) / 1000


def beside_empty(ours, empty):
    return f"{ours / empty:.1f}x an empty page ({1000 * empty:.0f} ms)"


def repaints_a_second(tab, label):
    handle = tab.get_by_role("slider", name=label)
    box = handle.bounding_box()

    def move_to(percent):
        tab.mouse.move(box["x"] + box["width"] * percent / 100, box["y"] + box["height"] / 2)

    move_to(int(handle.input_value()))
    tab.mouse.down()
    tab.evaluate("repaints = 0")
    start = time.perf_counter()
    while (taken := time.perf_counter() - start) < DRAG_SECONDS:
        move_to(35 + 60 * abs(taken % 2 - 1))
    repaints = tab.evaluate("repaints")
    tab.mouse.up()
    driving.settle(tab)
    return repaints / taken


def thresholds(tab, empty_tab, home, students):
    courses.shelve(courses.course_with_marks(students), home)
    with driving.Server(home) as server:
        driving.visit(tab, server.url + "skills")
        moves = [
            (seconds(tab, partial(slide, "Good"), turn), seconds(empty_tab, partial(slide, "x"), turn))
            for turn in range(9)
        ]
        tab.evaluate(COUNT_REPAINTS)
        rates = {label: repaints_a_second(tab, label) for label in ("Good", "Pass mark")}
    (ours, empty), target = map(median, zip(*moves, strict=True)), SLIDER_TARGETS[students]
    size, beside = f"{students:,} students", beside_empty(ours, empty)
    yield Figure("Threshold slider", size, ours, None, beside, f"{target}x", ours <= target * empty)
    for label, rate in rates.items():
        beside, holds = f"{rate:.0f} repaints a second", rate >= REPAINTS_TARGET
        yield Figure(f"Dragging: {label}", size, 1 / rate, None, beside, f"{REPAINTS_TARGET} a second", holds)


def tour_page(tab, page, turn):
    """Each action's seconds by name, and the names of those that showed progress."""
    times, with_progress = {}, set()

    def act(name, action):
        tab.evaluate("showedProgress = false")
        times[name] = seconds(tab, action, turn)
        if tab.evaluate("showedProgress"):
            with_progress.add(name)
        # The bank's topics and tags are being worked out for as long as they can be cancelled.
        cancel = tab.get_by_role("button", name="Cancel", exact=True)
        while cancel.count():
            cancel.first.wait_for(state="detached", timeout=180_000)
            driving.settle(tab)

    act("opening it", partial(follow, page))
    views = tab.get_by_role("radiogroup", name="View").first.get_by_role("radio").all_inner_texts()
    # The first view is open already, so it comes last.
    for name in [*views[1:], *views[:1]] or [None]:
        if name:
            act(f"the view {name}", partial(view, name))
        for use, label in CONTROLS[page].get(name, ()):
            act(f"the control {label}", partial(use, label))
    return times, with_progress


def tour(tab, empty_tab, home, size, sources):
    courses.shelve(real.course_of(real.files_of(sources, SIZES[size])), home)
    with driving.Server(home) as server:
        driving.visit(tab, server.url + "courses")
        first = {page: tour_page(tab, page, 0) for page in CONTROLS}
        empty_moves = [seconds(empty_tab, partial(slide, "x"), turn) for turn in range(8)]
        for page in CONTROLS:
            empty_moves += [seconds(empty_tab, partial(slide, "x"), turn) for turn in (0, 4)]
            empty = median(empty_moves)
            tours = [tour_page(tab, page, 1)]
            if _slowest_unannounced(tours) > CLICK_TARGET * empty:
                for turn in (2, 3):
                    seconds(tab, partial(follow, "Overview" if page == "Handouts" else "Handouts"), turn)
                    tours.append(tour_page(tab, page, turn))
            (slowest, action), (loading, loaded_by) = _slowest(tours), _slowest([first[page]])
            yield Figure(
                f"{page}: {action}",
                size,
                slowest,
                beside=f"{beside_empty(slowest, empty)}; at first {loading:.1f} s for {loaded_by}",
                target=f"{CLICK_TARGET}x, or progress",
                holds=_slowest_unannounced(tours) <= CLICK_TARGET * empty,
            )


def _medians(tours):
    for name in tours[0][0]:
        yield median(times[name] for times, _ in tours), name, all(name in shown for _, shown in tours)


def _slowest(tours):
    taken, name, announced = max(_medians(tours))
    return taken, name + ", with progress" * announced


def _slowest_unannounced(tours):
    return max((taken for taken, _, announced in _medians(tours) if not announced), default=0)


def launch_seconds(browser, server, last_element):
    tab, start = driving.new_tab(browser), time.perf_counter()
    with server:
        tab.goto(server.url)
        tab.locator(last_element).last.wait_for()
        taken = time.perf_counter() - start
    tab.context.close()
    return taken


def launch(browser, folder):
    stock = empty_app(folder / "imports", "import pandas, plotly.graph_objects\n")
    launches = [
        (
            launch_seconds(browser, driving.Server(folder / "new"), "[data-testid=stProgress]"),
            launch_seconds(browser, stock, "[data-testid=stText]"),
        )
        for _ in range(3)
    ]
    ours, empty = map(median, zip(*launches, strict=True))
    beside, holds = f"{ours / empty:.1f}x an empty app ({empty:.1f} s)", ours <= LAUNCH_TARGET * empty
    return Figure("Launch to the first page", "the sample", ours, None, beside, f"{LAUNCH_TARGET}x", holds)


def run(slider_sizes=SLIDER_TARGETS, tour_sizes=SIZES, sources=real.SOURCES):
    with tempfile.TemporaryDirectory() as name, driving.chromium() as browser:
        folder = Path(name)
        yield launch(browser, folder)
        with empty_app(folder / "empty") as empty:
            tab, empty_tab = driving.new_tab(browser), driving.new_tab(browser)
            tab.add_init_script(WATCH_PROGRESS)
            driving.visit(empty_tab, empty.url)
            for students in slider_sizes:
                yield from thresholds(tab, empty_tab, folder / str(students), students)
            for size in tour_sizes:
                yield from tour(tab, empty_tab, folder / size, size, sources)
