"""Find the sample bank's topics and tag suggestions, which are shipped so that a first look waits for nothing.

Run it again after a change to the bank, or to how its words are read.
"""

from eduanalytics.bundled import SAMPLES_FOLDER
from eduanalytics.course.records.bank import SAMPLE_FINDINGS
from eduanalytics.course.storage.encoding import encode
from eduanalytics.readers import read_problems
from eduanalytics.topics import suggest_tags, survey_bank

FOLDER = SAMPLES_FOLDER / "earth_science"

if __name__ == "__main__":
    bank = read_problems(FOLDER / "problems.csv")
    findings = survey_bank(bank.texts), suggest_tags(bank.texts, bank.skills)
    (FOLDER / SAMPLE_FINDINGS).write_bytes(encode(findings))
