"""The parts of the pages. This is the only package that imports Streamlit."""
