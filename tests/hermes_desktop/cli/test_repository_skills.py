from tests.support.decoys import put
from tests.support.lessons import DEPLOY


def test_a_repositorys_skill_is_mentioned_once_and_allowed_only_as_it_was_shown(cli, folder):
    skill = put(folder / ".claude/skills/deploy/SKILL.md", DEPLOY)
    put(skill.parent / "scripts/go.sh", "echo go\u200b")
    assert "skills repo show --dir" in cli("board", "set", "Home", "--dir", folder).stderr
    assert cli("add", "Ship").stderr == ""
    shown = cli("skills", "repo", "show", "deploy").stdout
    assert "echo go‹U+200B›" in shown and "It holds a script" in shown
    skill.write_text(DEPLOY + "Unseen")
    refused = cli("skills", "repo", "allow", "--all")
    assert refused.returncode == 2 and "not been shown" in refused.stderr
    skill.write_text(DEPLOY)
    [allowed] = cli.json("skills", "repo", "allow", "deploy", "--dir", folder)
    assert (allowed["state"], allowed["path"]) == ("allowed", str(skill.parent))
