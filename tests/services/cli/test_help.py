import re

import pytest
from typer.testing import CliRunner

from pisti_cli.main import app


@pytest.mark.parametrize("group", [[], ["admin"], ["admin", "staff"], ["dead-letters"]])
def test_the_list_of_commands_cuts_no_summary_short(group):
    listed = CliRunner().invoke(app, [*group, "--help"]).output.partition("Commands:")[2]

    assert listed.strip().endswith(".")
    assert not re.search(r"\.\.\.$", listed, re.MULTILINE)
