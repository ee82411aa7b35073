import re

import pytest

import lapel_cloud.cli
import lapel_edge.cli
from tests.support.world import Cli


@pytest.mark.parametrize(
    ("main", "first"), [(lapel_edge.cli.main, "remember"), (lapel_cloud.cli.main, "serve")]
)
def test_each_command_is_under_one_heading(main, first):
    _options, *sections = Cli(main).run("--help").stdout.partition("Options:")[2].split("\n\n")
    assert [section.partition(":\n")[0] for section in sections] == list(main.headings)
    listed = re.findall(r"^  (\S+)", "\n".join(sections), re.MULTILINE)
    assert listed[0] == first
    assert sorted(listed) == sorted(main.commands)
