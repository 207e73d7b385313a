"""Each finding in a sentence, with a link to its evidence."""

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from eduanalytics.dashboard import widgets
from eduanalytics.dashboard.runtime.session import cached
from eduanalytics.dashboard.widgets.classroom import spinner_if_large
from eduanalytics.dashboard.widgets.escaping import escape
from eduanalytics.dashboard.widgets.options import options_of
from eduanalytics.dashboard.widgets.scores import show_hardest_questions, show_scores
from eduanalytics.skills import Findings, Marks, Profile, Thresholds, analyse_questions, find_what_matters
from eduanalytics.skills.decisions.findings import skill_summary
from eduanalytics.skills.decisions.reach import describe_reach
from eduanalytics.skills.decisions.wording import describe_gap_figures, measure
from eduanalytics.text.phrasing import counted, in_sentence, listed, percentage

_SHOWN, _SHOWN_SKILLS = 3, 9
_LINK_LABELS = {
    "Questions": "See the evidence",
    "Options": "See the options",
    "Who needs help": "See who",
    "Sections": "Compare sections",
}


def findings_of(profile: Profile) -> Findings:
    with spinner_if_large(
        max(profile.tally.percent.size, profile.marks.earned.size), "Looking at the results…"
    ):
        return cached(find_what_matters, profile, cached(analyse_questions, profile.marks))


def show_marks_alone(marks: Marks) -> None:
    with _card("Scores"):
        show_scores(marks)
    with _card("The hardest questions"):
        show_hardest_questions(marks, _SHOWN)


def show_weakest(findings: Findings) -> None:
    with _card("What to reteach"):
        for spot in findings.weakest:
            _finding(
                spot.focus, spot.describe(), "skills", has_pack=True, set=spot.skill_set, view="Questions"
            )
        if findings.caution:
            st.caption(findings.caution)


def show_gaps(findings: Findings, thresholds: Thresholds) -> None:
    gaps = findings.gaps
    with _card("Skills that are harder together"):
        for gap in gaps.clear[:_SHOWN]:
            _finding(gap.focus, gap.describe(), "skills", set=gap.skill_set, view="Questions")
        st.caption(describe_gap_figures(thresholds))
        if others := [gap.focus for gap in gaps.clear[_SHOWN:]]:
            st.markdown(escape(f"Also {listed(others)}."))


def show_help(findings: Findings) -> None:
    found, lags = findings.help, findings.sections.lags
    with _card("Who needs help"):
        if len(findings.within_reach):
            _finding(
                "Within reach",
                describe_reach(findings.within_reach),
                "students",
                view="Who needs help",
                list="Within reach",
            )
        if len(found.students) or len(found.absent):
            names = listed(map(in_sentence, found.students["name"].iloc[:_SHOWN]))
            sentence = found.describe() + (f" The lowest: {names}." if names else "")
            _finding("Furthest behind", sentence, "students", view="Who needs help", list="Furthest behind")
        for lag in lags[: _SHOWN - 1]:
            _finding(f"{lag.section}: {lag.skill}", lag.describe(), "students", view="Sections")


def has_help(findings: Findings) -> bool:
    found = findings.help
    return any(map(len, (findings.within_reach, found.students, found.absent, findings.sections.lags)))


def show_nothing_found(findings: Findings, is_rated: bool) -> None:
    """What was looked for and not found, in a line rather than a card each."""
    empty = (
        (is_rated and not findings.weakest, findings.describe_no_weak_spot()),
        (is_rated and not findings.gaps.clear, findings.describe_no_gap()),
        (not has_help(findings), findings.help.describe()),
    )
    if sentences := [sentence for applies, sentence in empty if applies]:
        st.caption(" ".join(sentences))


def show_exam(findings: Findings, marks: Marks) -> None:
    options = options_of(marks)
    headings = options.headings
    broken = {
        question: note for question, note in findings.questions.broken.items() if question not in headings
    }
    with _card("The exam itself"):
        for question in list(headings)[:_SHOWN]:
            _finding(
                headings[question], options.describe(question), "exam", view="Options", question=question
            )
        for question in list(broken)[:_SHOWN]:
            _finding(
                f"{question} looks broken", broken[question], "exam", view="Questions", question=question
            )
        if others := [*list(headings)[_SHOWN:], *list(broken)[_SHOWN:]]:
            st.markdown(escape(f"Also check {listed(others)}."))
        title = "Reliability" if broken or headings or not findings.students else "No question looks broken"
        _finding(title, findings.questions.describe(), "exam", view="Questions")


def show_skills(profile: Profile) -> None:
    """Bars rather than a chart, so that the first page does not wait for Plotly's script."""
    skills = cached(skill_summary, profile)
    if skills.empty:
        return
    lowest = (
        f"The {_SHOWN_SKILLS} lowest of {len(skills):,} skills"
        if len(skills) > _SHOWN_SKILLS
        else "Each skill"
    )
    with _card(f"{lowest}: {measure(profile.thresholds).lower()}"):
        for position, (skill, row) in enumerate(skills.head(_SHOWN_SKILLS).iterrows()):
            if position % 3 == 0:
                columns = st.columns(3, gap="medium", vertical_alignment="bottom")
            detail = f"on {counted(row['questions'], 'question')}, {row['weak']:,} weak"
            text = f"{escape(skill)}: **{percentage(row['percent'])}** :gray[{detail}]"
            columns[position % 3].progress(min(max(row["percent"] / 100, 0.0), 1.0), text)


def _card(title: str) -> DeltaGenerator:
    card = st.container(border=True, gap="xsmall")
    card.subheader(title, anchor=False)
    return card


def _finding(title: str, sentence: str, page: str, *, has_pack: bool = False, **query: str) -> None:
    with st.container(gap=None):
        heading = st.container(horizontal=True, vertical_alignment="center", wrap=False)
        heading.container().markdown(f"**{escape(title)}**")
        st.markdown(escape(sentence))
        # Two links leave no room for a title beside them.
        with st.container(horizontal=True) if has_pack else heading:
            if has_pack:
                widgets.study_link(query["set"])
            st.page_link(
                f"pages/{page}.py",
                label=f":blue[{_LINK_LABELS[query['view']]}]",
                icon=":material/arrow_forward:",
                icon_position="right",
                query_params=query,
            )
