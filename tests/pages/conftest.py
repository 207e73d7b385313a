import pytest
from streamlit.runtime.pages_manager import PagesManager
from streamlit.testing.v1 import AppTest

from eduanalytics.bundled import APP_FOLDER
from eduanalytics.course.storage.shelf import FolderShelf


@pytest.fixture
def open_page(home, tmp_path, monkeypatch):
    """Run a page, on the sample or on a given course, which is saved first. Failures are raised."""
    # Under st.App, running app.py itself draws nothing, and so would pass any test.
    (tmp_path / "pages").symlink_to(APP_FOLDER / "pages")
    # AppTest would otherwise run a page by itself, without the frame.
    monkeypatch.setattr(PagesManager, "is_pages_directory_enabled", False)
    monkeypatch.setattr("eduanalytics.dashboard.runtime.visitors.visit_is_local", lambda *_: True)
    script = tmp_path / "run_app.py"
    script.write_text("import app\n\napp.main()\n")

    def run(name, course=None):
        if course is not None:
            shelf = FolderShelf(home)
            shelf.set_preference("last-course", shelf.add(course))
        page = AppTest.from_file(str(script), default_timeout=120)
        page.switch_page(f"pages/{name}.py").run()
        assert not page.exception, page.exception[0].stack_trace
        return page

    return run
