"""Users' text in the places where Streamlit reads Markdown.

Those are `st.markdown`, captions, alerts, toasts, headings, labels, help, the options of radios, pills and
segmented controls, tabs, expanders, metrics and `st.table`. `st.text`, dataframe cells and the options of
a selectbox show text as it is.
"""

import re

_PUNCTUATION = re.compile(r"[!-/:-@\[-`{-~]")
# Streamlit makes links, emoji, icons and arrows after it has read the escapes. An invisible word joiner,
# put after the first character of each, breaks them up.
_STILL_READ = re.compile(
    r":(?=//|[\w/+-]{1,60}:)|(?<=ww)w(?=\.)|@(?=[\w-]{1,63}\.)|(?<!\S)[-<>~](?=[-=>]>?(?!\S))", re.I
)


def escape(text: object) -> str:
    r"""Markdown that shows exactly this text, on one line.

    >>> print(escape("![x](y) costs $2"))
    \!\[x\]\(y\) costs \$2
    """
    line = _STILL_READ.sub("\\g<0>\u2060", " ".join(str(text).split()))
    return _PUNCTUATION.sub(r"\\\g<0>", line)
