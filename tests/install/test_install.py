"""The command works when installed away from the checkout. Dependencies are borrowed from this environment."""

import subprocess
import sys
import sysconfig
import urllib.request
from pathlib import Path

import psutil
import pytest

from tests import driving

ROOT = Path(__file__).resolve().parents[2]
UV = Path(sys.executable).with_name("uv")
FIRST_PAGE = """
import sys
from streamlit.testing.v1 import AppTest
from streamlit.runtime.pages_manager import PagesManager
from eduanalytics.bundled import APP_FOLDER
PagesManager.is_pages_directory_enabled = False
assert APP_FOLDER.is_relative_to(sys.prefix), APP_FOLDER
sys.path.insert(0, str(APP_FOLDER))
script = APP_FOLDER / "run_app.py"
script.write_text("import app; app.main()")
for page in sorted((APP_FOLDER / "pages").glob("*.py")):
    run = AppTest.from_file(str(script), default_timeout=200).switch_page(f"pages/{page.name}").run()
    print(page.stem, run.title[0].value, len(run.exception) + len(run.error))
"""


def run(*command, cwd):
    return subprocess.run(command, cwd=cwd, check=True, stdout=subprocess.PIPE, text=True).stdout


def wheel(folder):
    run(UV, "build", "--quiet", "--wheel", "--out-dir", folder, ROOT, cwd=folder)
    return next(folder.glob("*.whl"))


def git_url(_):
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, git_url])
def test_the_installed_command_serves_every_page_on_loopback(source, tmp_path, home):
    python = tmp_path / "venv/bin/python"
    run(UV, "venv", "--quiet", "--python", sys.executable, "venv", cwd=tmp_path)
    run(UV, "pip", "install", "--quiet", "--python", python, "--no-deps", source(tmp_path), cwd=tmp_path)
    (next(tmp_path.glob("venv/lib/*/site-packages")) / "borrowed.pth").write_text(
        sysconfig.get_path("purelib")
    )

    with driving.Server(home, command=[python.with_name("eduanalytics")]) as server:
        with urllib.request.urlopen(server.url + "skills") as reply:
            assert "default-src 'self'" in reply.headers["Content-Security-Policy"]
        sockets = psutil.Process(server.process.pid).net_connections()
        assert {socket.laddr.ip for socket in sockets} == {"127.0.0.1"}

    titles = {page.stem: page.stem.capitalize() for page in (ROOT / "pages").glob("*.py")} | {
        "upload": "Add files"
    }
    shown = run(python, "-c", FIRST_PAGE, cwd=tmp_path).splitlines()
    assert shown == [f"{page} {title} 0" for page, title in sorted(titles.items())]
