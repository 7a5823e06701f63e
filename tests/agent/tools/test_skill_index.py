import re

from tests.support.lessons import DEPLOY, put_skill


def test_skills_that_do_not_fit_are_named_even_to_a_card_that_shares_no_word_with_any(act, home, model, work):
    for number in range(90):
        put_skill(
            home, f"billing-{number}", DEPLOY.replace("billing service.", f"service {number}{', and so on' * 12}.")
        )
    put_skill(home, "pancakes", DEPLOY.replace("deploying the billing service", "frying"))
    model.script = ["Done."]
    for title in ("Accept fortnight", "Fry pancakes"):
        work(act.add(title, ready=True))
    unlike, like = (request["messages"][1]["content"] for request in model.requests)
    assert len(re.findall(r"billing-\d+", unlike)) == 90 and "pancakes" in unlike and "more, which" not in unlike
    assert "- pancakes: Use when frying." in like and len(re.findall(r"billing-\d+", like)) == 90
