from skills.library import matching

SKILL = "write-ascript Use for tasks about: write a script, script, write, executable, chmod."


def test_a_verb_that_any_card_may_begin_with_is_no_sign_of_its_subject():
    assert matching.shared(SKILL, "Write the word MIT to LICENSE.txt") == 0
    assert matching.shared(SKILL, "Write a script hi.sh") == 1
