import os
import pty
import re
import shutil
import subprocess
import sys

from lapel_shared.models import hub
from lapel_shared.models.registry import EMBEDDER, RERANKER
from tests.support.dashboard import Visit


def test_the_demo_answers_from_the_day_that_it_draws(lapel, tmp_path, monkeypatch):
    """As on a first run: no model to answer with is here, and it sends for none."""
    shutil.copytree(hub.fetch(EMBEDDER), tmp_path / "models" / EMBEDDER.source)
    monkeypatch.setenv("LAPEL_MODELS", str(tmp_path / "models"))
    answers = [each["answer"] for each in lapel("demo")["answers"]]
    email, hidden, revealed, leader, recipe, keys, decision, due, way, llama = answers
    assert "maya.okafor@example.com" in email
    assert "Café Luna" in email
    assert "crescent-moon-42" not in hidden
    assert "crescent-moon-42" in revealed
    assert "Priya" in leader
    assert "Boil the spaghetti" in recipe
    assert "bigger battery" in decision
    assert "Call Maya" in due
    assert "cells" in due
    assert "geo:38.72" in way
    assert "blue bowl" in keys
    assert llama is None
    assert not (tmp_path / "device").exists()
    assert not (tmp_path / "models" / RERANKER.source).exists()


def test_on_a_terminal_it_ends_with_a_link_to_its_day():
    ours, theirs = pty.openpty()
    command = [sys.executable, "-m", "lapel_edge", "demo"]
    with subprocess.Popen(command, stdin=theirs, stdout=theirs, stderr=theirs) as demo:
        os.close(theirs)
        try:
            shown = b""
            while not (link := re.search(rb"http://\S+code=[\w-]+(?=[^\w-])", shown)):
                shown += os.read(ours, 4096)
            assert "Maya Okafor" in Visit(link[0].decode()).read("/")
        finally:
            os.write(ours, b"\n")
    os.close(ours)
    assert demo.returncode == 0
