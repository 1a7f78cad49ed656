"""The manual keeps up with the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from npcfleet.cli.commands import app
from npcfleet.settings.loading import for_python
from npcfleet_agents.actions.builtin import builtin_registry
from npcfleet_agents.api.persona import Traits
from npcfleet_worldmodel.observation import Perception
from tests.npcfleet.action_table import action_table
from tests.npcfleet.settings_table import settings_tables

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def page(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_the_table_of_actions_is_the_registrys():
    """To rewrite it: python -m tests.npcfleet.action_table"""
    assert action_table(builtin_registry()) in page("docs/actions.md")


def test_the_tables_of_settings_are_the_models():
    """To rewrite them: python -m tests.npcfleet.settings_table"""
    for table in settings_tables().values():
        assert f"\n{table}\n" in page("docs/settings.md")


def test_every_command_and_every_key_of_perception_and_personas_is_explained():
    commands = [name for name in app if not name.startswith("-")]
    names = [*commands, *Perception.__struct_fields__, *Traits.__struct_fields__]
    cells = re.findall(r"^\| (.*?) \|", page("docs/settings.md"), re.MULTILINE)
    assert {*names} - {*re.findall(r"`([\w-]+)", " ".join(cells))} == set()


def test_the_readme_lists_every_page():
    assert [each.name for each in PAGES[1:] if f"docs/{each.name}" not in page("README.md")] == []


def prose_of(path):
    return re.sub(r"```.*?```", "", path.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors_of(path):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ (.*)", prose_of(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", each.lower()).replace(" ", "-") for each in headings}


@pytest.mark.parametrize("path", PAGES, ids=lambda path: path.name)
def test_links_lead_somewhere(path):
    def leads_somewhere(link):
        file, _, anchor = link.partition("#")
        target = path.parent / file if file else path
        return target.exists() and (not anchor or anchor in anchors_of(target))

    links = re.findall(r"\]\((?!https?:)([^)]+)\)", prose_of(path))
    assert [each for each in links if not leads_somewhere(each)] == []


@pytest.fixture(scope="module")
def source():
    """The product's code, with each string that is written over several lines made whole."""
    files = [*ROOT.glob("[a-z]*/npcfleet*/**/*.py"), ROOT / "Makefile"]
    texts = [
        each.read_text(encoding="utf-8") for each in files if ROOT / "tests" not in each.parents
    ]
    return re.sub(r'"\n +f?"', "", "\n".join(texts))


def test_the_code_names_only_pages_that_exist(source):
    named = {*re.findall(r"docs/[\w-]+\.md", source)}
    assert named
    assert [each for each in named if not (ROOT / each).exists()] == []


def test_troubleshooting_quotes_the_products_own_messages(source):
    cells = re.findall(r"^\| (`.*?) \|", page("docs/troubleshooting.md"), re.MULTILINE)
    messages = re.findall(r"`(.*?)`", " ".join(cells))
    assert len(messages) > 30

    def is_in_source(message):
        return re.search(r"\{[^}]+\}".join(map(re.escape, message.split("…"))), source)

    assert [each for each in messages if not is_in_source(each)] == []


def test_commands_are_written_with_flags_that_they_have():
    listed = re.findall(
        r"^command (\S+) :: (.*)", page("fixtures/public-surface.txt"), re.MULTILINE
    )
    flags = {name: {*re.findall(r"--[\w-]+", usage), "--help"} for name, usage in listed}
    text = "\n".join(path.read_text(encoding="utf-8") for path in PAGES)
    written = re.findall(
        r"(?:^|`|\$ |bin/)npcfleet ([a-z-]+) ([^`#\n]*--[^`#\n]*)", text, re.MULTILINE
    )
    used = {(name, flag) for name, rest in written for flag in re.findall(r"--[\w-]+", rest)}
    assert ("up", "--server") in used
    assert [(name, flag) for name, flag in used if flag not in flags[name]] == []


@pytest.mark.parametrize("name", ["servers", "settings", "combat", "god"])
def test_examples_of_settings_can_be_read(name, tmp_path):
    examples = re.findall(r"```toml\n(.*?)```", page(f"docs/{name}.md"), re.DOTALL)
    assert examples
    path = tmp_path / "npcfleet.toml"
    for example in examples:
        path.write_text(example, encoding="utf-8")
        assert for_python({}, path) != for_python({}, None)


def test_the_python_example_runs(tmp_path):
    example = re.search(r"```python\n(.*?)```", page("docs/python-api.md"), re.DOTALL)[1]
    command = [sys.executable, "-c", example]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=True)
    assert done.stdout.startswith("arrived")
