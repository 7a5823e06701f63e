def test_hits_come_best_first(cli, act):
    mentions, titled = act.add("Chores", body="Verify the\nnightly backup \x1b[2J"), act.add("Nightly backup")
    hits = cli.json("search", "backup", "nightly")
    assert [hit["card"] for hit in hits] == [titled.id, mentions.id]
    assert (hits[0]["title"], hits[0]["status"], hits[0]["snippet"]) == ("Nightly backup", "backlog", "Nightly backup")
    assert len(cli.json("search", "backup", "--limit", 1)) == 1
    shown = cli("search", "backup").stdout
    assert "Verify the nightly backup" in shown and "\x1b" not in shown


def test_nothing_found_is_not_an_error_but_bad_usage_is(cli):
    assert cli.json("search", '"(*') == []
    assert cli("search", "walrus").stdout.startswith("Nothing")
    assert cli("search", " ").returncode == cli("search", "x", "--limit", 0).returncode == 2
