import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from agent.config import config_file, keys, option_index
from agent.tools import registry
from board import yaml_text
from board.errors import BadInput
from board.statuses import Status

MEANT = {"budget.daily": 2.5, "engine.max_running": 2, "terminal.backend": "docker", "toolsets": ["web", "file"]}
TIDY = "budget:\n  daily: 2.50\nengine:\n  max_running: 2\nterminal:\n  backend: docker\ntoolsets: [web, file]\n"
AS_TYPED = {
    "upper case": TIDY.upper(),
    "title case": TIDY.title(),
    "hyphens": TIDY.replace("_", "-"),
    "camel case": TIDY.replace("_r", "R"),
    "tabs": TIDY.replace("  ", "\t"),
    "tabs and spaces": TIDY.replace("  ", "\t", 1),
    "no-break spaces": TIDY.replace(" ", "\xa0"),
    "wide colons": TIDY.replace(": ", "："),
    "curly quotes": TIDY.replace("docker", "“docker”").replace("web", "‘web’").replace("budget", "“budget”"),
    "dotted names": TIDY.replace(":\n  ", "."),
    "a code fence": f"```yaml\n{TIDY}```\n",
    "a merge": "mine: &mine {daily: 2.50}\n" + TIDY.replace("daily: 2.50", "<<: *mine"),
}
reused_home = settings(suppress_health_check=[HealthCheck.function_scoped_fixture])


@pytest.fixture(autouse=True)
def _made(home):
    home.create()


@pytest.mark.parametrize("form", AS_TYPED)
def test_every_spelling_reads_alike_and_can_be_edited(home, form):
    home.config.write_text(AS_TYPED[form], "utf-8")
    assert config_file.load(home).values == MEANT and config_file.warnings(home, registry.toolsets()) == []
    changes = {"budget.daily": 3.0, "budget.card": 1.0, "engine.max_running": None}
    config_file.change(home, changes)
    assert config_file.load(home).values == {name: value for name, value in (MEANT | changes).items() if value}


def test_a_name_that_looks_like_a_number_stays_as_written(home):
    home.config.write_text("model: 3.10\n")
    config_file.change(home, {"model.provider": "Ollama"})
    assert config_file.load(home).values == {"model.default": "3.10", "model.provider": "ollama"}


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("budget: {daily: 1}\nBudget: {Daily: 2}", "budget.daily is set twice"),
        ("budget:\n  daily: 2,50", "amount of US dollars"),
        ("engine:\n  max_running: 1,5", "whole number"),
        ("model:\n  default:m", "space after each colon"),
        ("model:\n  api_key: “a #b”", "line 2 .curly quotes"),
        ("a:\n    b:\n\tc: 1", "both tabs and spaces"),
        ("a: 1\n---\nbudget: {daily: 1}", "several YAML documents"),
        ("a: &a [*a]", "alias refers to nothing"),
    ],
)
def test_what_is_ambiguous_is_refused_with_its_cause(home, content, cause):
    home.config.write_text(content, "utf-8")
    with pytest.raises(BadInput, match=cause):
        config_file.load(home)


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("engine: {max_runing: 2}", "engine.max_running"),
        ("engine: {workers: 2}", "the nearest is engine."),
        ("modle: {default: m}", "model?"),
        ("max_turns: 5", "agent.max_turns"),
        ("agnet: {max_turns: 5}", "agent?"),
        ("profiles: {mine: {instrutions: Hi}}", "profiles.mine.instructions"),
        ("terminal: {backend: dokcer}", "docker?"),
        ("toolsets: [memroy]", "memory?"),
    ],
)
def test_a_harmless_slip_is_named_and_the_rest_is_used(home, content, meant):
    home.config.write_text(f"{content}\ndisplay: {{theme: dark}}\n")
    (doubt,) = config_file.warnings(home, registry.toolsets())
    assert meant in doubt and config_file.load(home)["display.theme"] == "dark"


@pytest.mark.parametrize(
    ("content", "meant"),
    [
        ("budget: {dialy: 5}", "budget.daily"),
        ("budgets: {daily: 5}", "budget"),
        ("budget: {monthly: 5}", "the nearest is budget."),
        ("budget: {daily:5}", "space after the colon"),
        ("budget:\ndaily: 5", "budget.daily"),
        ("engine:\n  budget:\n    daily: 5", "budget.daily"),
        ("terminal: {backnd: docker}", "terminal.backend"),
        ("termnal: {backend: docker}", "terminal"),
        ("toolset: [web]", "toolsets"),
        ("platform_toolsets: {telegarm: [web]}", "platform_toolsets.telegram"),
        ("agent: {disable_toolsets: [web]}", "agent.disabled_toolsets"),
        ("agent: {disabled_toolsets: [termnial]}", "terminal"),
        ("skills: {write_aproval: true}", "skills.write_approval"),
        ("profile: {mine: {network: false}}", "profiles"),
        ("profiles: {mine: {netwrok: false}}", "profiles.mine.network"),
        ("mcp_servers: {a: {tools: {exlude: [rm]}}}", "mcp_servers.a.tools.exclude"),
    ],
)
def test_a_slip_in_a_guard_stops_everything(home, content, meant):
    home.config.write_text(content)
    with pytest.raises(BadInput, match="no card runs") as refusal:
        config_file.load(home)
    assert meant in str(refusal.value).partition("; ")[2] and config_file.warnings(home, registry.toolsets()) == [
        str(refusal.value)
    ]


def test_a_card_does_not_reach_the_model_past_a_mistyped_budget(home, model, act, work):
    card = act.add("Spend", ready=True)
    home.config.write_text(home.config.read_text() + "budget: {dialy: 5}\n")
    card = work(card)
    assert card.status is not Status.REVIEW and "budget.daily" in card.reason and not model.requests


def test_hermes_agents_own_settings_are_kept_in_silence(home):
    theirs = (
        "providers:\n  mine:\n    api_key: k\ntools:\n  tool_search: true\napprovals:\n  mode: manual\n"
        "terminal:\n  cwd: .\n  docker_env: {}\nmemory:\n  provider: honcho\nplatform_toolsets:\n  signal: [moa]\n"
    )
    home.config.write_text(theirs)
    config_file.change(home, {"display.theme": "dark"})
    assert config_file.warnings(home, registry.toolsets()) == [] and home.config.read_text().startswith(theirs)


def test_config_get_names_a_slip_on_standard_error(home, cli):
    home.config.write_text("engine: {max_runing: 2}\nmodel: {api_key:hunter2}\n")
    done = cli("config", "get", "engine.max_running", "--json")
    assert (done.returncode, done.stdout) == (0, "4\n")
    assert "did you mean engine.max_running?" in done.stderr and "hunter2" not in done.stderr


@pytest.mark.parametrize(
    "changes", [{"profiles.mine.instructions": "x" * 1_000_000}, {"agent.disabled_toolsets": "termnial"}], ids=range(2)
)
def test_an_edit_never_leaves_a_file_that_would_be_refused(home, changes):
    home.config.write_text(TIDY)
    with pytest.raises(BadInput):
        config_file.change(home, changes)
    assert home.config.read_text() == TIDY


@pytest.mark.parametrize(
    "line", ["fal_key=k-1", "FAL_KEY = “k-1”", "set FAL_KEY=k-1", '$env:FAL_KEY = "k-1"', "\ufeffexport FAL_KEY='k-1'"]
)
def test_a_key_reads_alike_however_it_was_typed(home, line):
    home.secrets.write_text(f"# Mine\n{line}\n", "utf-16", newline="\r\n")
    assert keys.value(home, "FAL_KEY") == "k-1"


@pytest.mark.parametrize("line", ["FAL_KEY:k-1", "FAL_KEY: k-1", "sk-pasted-alone"])
def test_a_line_that_sets_no_key_is_named_without_its_text(home, line):
    home.secrets.write_text(f"A=1\n\n{line}\n")
    with pytest.raises(BadInput, match=r"^Line 3 of \S+ is not NAME=value; correct it there.$"):
        keys.value(home, "FAL_KEY")


pieces = st.sampled_from(
    [*"\n\t :#-[]{},&*!|>'\"“”~?%\xa0\u2028\x85", "null", "no", "1.10", "<<", "budget", "model", ": "]
)
awkward = st.lists(pieces | st.text(st.characters(codec="utf-8"), max_size=3), max_size=8).map("".join)
edits = st.fixed_dictionaries(
    {},
    optional={
        "model.default": awkward,
        "profiles.mine.instructions": awkward,
        "mcp_servers.mine.args": st.lists(awkward, max_size=3),
        "mcp_servers.mine.env": st.dictionaries(st.sampled_from(["A", "null", "no", "1"]), awkward),
        "budget.daily": st.none() | st.floats(0.00001, 1e8),
        "engine.max_running": st.none() | st.integers(1, 10**9),
        "learning.reflect": st.none() | st.booleans(),
    },
)


@reused_home
@given(st.sampled_from(sorted(set(AS_TYPED) - {"a merge"})), st.lists(edits, min_size=1, max_size=3))
def test_whatever_is_set_is_read_back(home, form, steps):
    home.config.write_text(AS_TYPED[form], "utf-8")
    expected = dict(MEANT)
    for changes in steps:
        config_file.change(home, changes)
        expected |= {
            name: each if each is None else option_index.named(name).read(each) for name, each in changes.items()
        }
        assert config_file.load(home).values == {
            name: each for name, each in expected.items() if each not in (None, "")
        }


@reused_home
@given(st.lists(awkward, max_size=4).map("\n".join))
def test_any_file_is_read_or_refused_with_a_remedy(home, content):
    home.config.write_text(content, "utf-8")
    try:
        config_file.load(home)
        config_file.change(home, {"budget.card": 1})
    except BadInput as error:
        assert "; " in str(error)
    else:
        assert config_file.load(home)["budget.card"] == 1


def test_yaml_may_nest_a_hundred_levels_and_no_more():
    assert str(yaml_text.load("[" * 100 + "]" * 100, "a.yaml")[0]) == "[" * 100 + "]" * 100
    with pytest.raises(BadInput, match="limit of 100 levels"):
        yaml_text.load(f"- &a {'[' * 60}{']' * 60}\n- {'[' * 40}*a{']' * 40}", "a.yaml")
