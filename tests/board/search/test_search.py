import json
import random
import threading
import unicodedata
from contextlib import closing

import pytest
from hypothesis import HealthCheck, given, settings, strategies

from board.db import events
from board.db.store import Store
from board.search import fulltext, search_index, tokenizer
from board.statuses import Status
from tests.support import talk
from tests.support.paths import PROJECT

GIVEN = json.loads((PROJECT / "tests/data/search.json").read_text(encoding="utf-8"))
CASES = [(case["query"], case["finds"], case["misses"]) for case in GIVEN] + [
    ("함정", "그함정이다", "포함 정의"),
    ("함정", unicodedata.normalize("NFD", "스크립트의 함정을"), "함수"),
    ("票", "整理发票吧", "整理文件"),
    ("发票", "上个月的发票", "出发，票已买好"),
    ("バス", "ﾊﾞｽで行く", "パスを通す"),
    ("แจ้งหนี้", "ส่งใบแจ้งหนี้แล้ว", "แจ้งว่ามีหนี้"),
    ("ພາສາ", "ຂ້ອຍຮຽນພາສາລາວ", "ຂ້ອຍຮຽນ"),
    ("ភាសា", "ខ្ញុំរៀនភាសាខ្មែរ", "ខ្ញុំរៀន"),
    ("किताब", "यह किताब नई है", "यह कातिब है"),
    ("كتب", "كَتَبَ الولد", "قرأ الولد"),
    ("ОТЧЕТ", "Годовой отчёт готов", "Годовой план"),
    ("οδος", "Η ΟΔΌΣ", "Η πόλη"),
    ("strasse", "Die Straße", "Die Gasse"),
    ("lodz", "Biuro Łódź", "Biuro Kraków"),
    ("istanbul", "İSTANBUL ofisi", "Ankara ofisi"),
    ("redis", "Ｒｅｄｉｓを使う", "Postgresを使う"),
    ("invoice", "Rename loadInvoiceRows", "Rename loadOrderRows"),
    ("server", "class HTTPServer", "class Observer"),
    ("github", "Push to GitHub", "Push to git"),
    ("GitHub", "Push to github.com", "Push to git"),
    ("InvoiceRows", "Call load_invoice_rows", "Rows of an invoice"),
    ("retries", "It was retrying", "It was retired"),
    ("running", "It runs daily", "A rung of the ladder"),
    ("title: a* (NEAR", "A title near the top", "A title"),
    ('"march invoices"', "The March invoice", "An invoice for March"),
    ('"to GitHub today"', "Push to GitHub today", "Today, push to GitHub"),
    ('"to GitHub today"', "Push to github today", "Today, push to github"),
    ('"배포 스크립트"', "배포 스크립트의 함정", "스크립트 배포"),
    ("🚀", "Shipped🚀", "Shipped"),
]


def found(store, query, **options):
    return [hit.card for hit in fulltext.find(store, query, **options)]


def marked(hit):
    return [hit.snippet[start:end] for start, end in hit.matches]


@pytest.mark.parametrize(("query", "finds", "misses"), CASES)
def test_words_are_found_wherever_they_stand(store, act, query, finds, misses):
    def in_every_place(text):
        made = [act.add(text), act.add("1", body=text), act.add("2", labels=[text]), *map(act.add, "3456")]
        act.comment(made[3].id, text)
        talk.say(store, made[4], text)
        talk.use(store, made[5], "terminal", "", command=f"x\n{text}")
        talk.use(store, made[6], "web_extract", json.dumps({"page": f"x\n{text}"}))
        return [card.id for card in made]

    wanted = in_every_place(finds)
    in_every_place(misses)
    hits = fulltext.find(store, query)
    assert sorted(hit.card for hit in hits) == wanted
    assert all(hit.matches for hit in hits)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(strategies.text() | strategies.text("\"'*():^-+{} aNOTRD\0\ud800é\u0301桂"))
def test_no_query_is_syntax_and_a_text_finds_itself(store, act, query):
    card = act.add("Anything", body=query.replace("\0", " "))
    hits = found(store, query, limit=1000, unfinished=True)
    assert (card.id in hits) == bool(tokenizer.all_of(query))
    store.rows("SELECT 1 FROM search_card_words WHERE search_card_words MATCH ?", tokenizer.any_of(query) or "x")


def test_any_of_drops_common_words_and_has_a_limit():
    assert tokenizer.any_of("Is it in the...?") is None and tokenizer.all_of("...") is None
    assert tokenizer.any_of("Fix the taxRate 发票号") == '"fix" OR "taxrate" OR "tax" OR "rate" OR "发 票" OR "票 号"'
    assert tokenizer.any_of(" ".join(f"w{at}" for at in range(9999))).count("OR") == tokenizer.MOST_TERMS - 1


def test_edits_results_and_archived_cards(store, act, model, work):
    card = act.add("Feed the walrus", labels=["zoo"])
    assert found(store, "walrus zoo") == [card.id]
    act.edit(card.id, title="Feed the otter", labels=["river"])
    assert found(store, "walrus") == found(store, "zoo") == []
    model.script = ["It ate herring."]
    work(act.move(card.id, Status.READY))
    act.move(card.id, Status.ARCHIVED)
    assert found(store, "otter herring river") == [card.id]
    [hit] = fulltext.find(store, "herring")
    assert (hit.title, hit.status, marked(hit)) == ("Feed the otter", Status.ARCHIVED, ["herring"])


def test_titles_come_first_then_what_is_most_about_the_words(store, act):
    titled, about, passing, printed = (act.add(title) for title in ("Nightly backup", "a", "b", "c"))
    talk.say(store, about, "The backup failed, so I ran the backup again.")
    talk.say(store, passing, "Many things happened today. " * 20 + "One was a backup.")
    talk.use(store, printed, "terminal", "some-file.txt\n" * 40 + "backup", command="ls")
    assert found(store, "backup") == [titled.id, about.id, passing.id, printed.id]
    assert found(store, "backup", limit=2) == [titled.id, about.id]


def test_a_talkative_card_neither_fills_the_list_nor_hides_an_old_card(store, act):
    old, talkative = act.add("Old", body="About the cache"), act.add("New")
    with store.write():
        for at in range(fulltext.RANKED_PASSAGES + 10):
            talk.say(store, talkative, f"cache {at}.")
    assert sorted(found(store, "cache")) == [old.id] + [talkative.id] * fulltext.HITS_A_CARD


def test_a_snippet_comes_from_where_the_words_meet(store, act):
    body = (
        "A migration. " + "Filler wörds.\n" * 20_000 + "😀 Cafe\u0301s were migrated in loadCafeRows. " + "End. " * 99
    )
    act.add("Long", body=body)
    [hit] = fulltext.find(store, "cafe migrations")
    assert marked(hit) == ["Cafés", "migrated", "Cafe"]
    assert hit.snippet[0] == hit.snippet[-1] == "…" and len(hit.snippet) < 200


def test_a_hit_names_its_message_and_call_across_sessions(store, act):
    card = act.add("Card")
    first = talk.say(store, card, "heron")
    talk.session(store, card, first=first.id + 1)
    second = talk.use(store, card, "terminal", "egret " + "x " * 9000 + "middle " + "x " * 9000 + "stork")
    talk.say(store, card, "The person says: crane", role="user")
    [[early], [head], [tail]] = (fulltext.find(store, word) for word in ("heron", "egret", "stork"))
    assert (early.message, early.call) == (first.id, None)
    assert (head.message, head.call) == (tail.message, tail.call) == (second.id, second.calls[0].id)
    assert found(store, "middle") == found(store, "crane") == []
    assert found(store, "heron", asker=card.id) == [card.id]
    assert found(store, "egret", asker=card.id) == found(store, "card", asker=card.id) == []


@pytest.mark.parametrize("typed", ["m", "migr", "migrati", "squash migratio"])
def test_an_unfinished_word(store, act, typed):
    act.add("Squash the migrations")
    assert found(store, typed) == []
    assert marked(fulltext.find(store, typed, unfinished=True)[0])[-1] == "migrations"


def test_catching_up_goes_in_batches_and_then_writes_nothing(store, act):
    for at in range(40):
        act.add(f"Card {at}")
    assert fulltext.catch_up(store, 0) and fulltext.is_behind(store)
    assert 0 < len(found(store, "card", limit=99, index_seconds=0)) < 40
    assert len(found(store, "card", limit=99)) == 40
    before = store.value("SELECT total_changes()"), events.last_id(store)
    assert not fulltext.catch_up(store, 1)
    assert (store.value("SELECT total_changes()"), events.last_id(store)) == before


def test_two_indexers_index_nothing_twice(store, act, home, monkeypatch):
    monkeypatch.setattr(search_index, "BATCH_SECONDS", 0)
    card = act.add("Card")
    for at in range(500):
        talk.say(store, card, f"Step {at}")

    def index():
        with closing(Store(home)) as other:
            fulltext.catch_up(other)

    other = threading.Thread(target=index)
    other.start()
    fulltext.catch_up(store)
    other.join()
    assert store.value("SELECT count(*) FROM search_passages") == 500


def english(chance):
    prose = " ".join(path.read_text(encoding="utf-8") for path in sorted(PROJECT.glob("docs/*.md"))).split()
    return lambda: " ".join(chance.choices(prose, k=30))


def characters(first, count):
    return lambda chance: lambda: "".join(chr(first + chance.randrange(count)) for _ in range(60))


def tool_json(chance):
    def row():
        return {"userId": chance.getrandbits(30), "etag": chance.randbytes(16).hex(), "isActive": True}

    return lambda: json.dumps([row() for _ in range(8)])


@pytest.mark.parametrize(
    "kind",
    [english, characters(0x4E00, 6000), characters(0xAC00, 2000), characters(0x0E01, 46), tool_json],
    ids=["english", "chinese", "korean", "thai", "json"],
)
def test_the_index_is_no_larger_than_twice_the_text(store, act, kind):
    write, size = kind(random.Random(1)), 0
    with store.write():
        for _ in range(100):
            body, *texts = (write() for _ in range(21))
            card, size = act.add("Card", body=body), size + len("".join([body, *texts]).encode())
            for text in texts:
                talk.use(store, card, "terminal", text) if kind is tool_json else talk.say(store, card, text)
    used = "SELECT page_count - freelist_count FROM pragma_page_count, pragma_freelist_count"
    before = store.value(used)
    fulltext.catch_up(store)
    assert size / 10 < (store.value(used) - before) * store.value("PRAGMA page_size") <= 2 * size


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("invoice march OR april", [1, 2]),
        ("quote OR april", [2, 3]),
        ("tax.py OR march invoice", [1]),
        ("march or april", []),
        ("OR", [4]),
        ('"march invoice" OR "april invoice"', [1, 2]),
        ("“march quote” OR april", [2, 3]),
        ('invoice "march quote" OR april', [2]),
        ('"invoice march" OR "march quote"', [3]),
        ('"tax OR not"', [4]),
        ('"march OR april"', []),
        ('"invoice march', [1]),
        ('"" OR quote', [3]),
    ],
)
def test_or_joins_the_words_or_phrases_beside_it(act, store, query, found):
    for title in ("March invoice", "April invoice", "March quote", "Tax or not"):
        act.add(title)
    assert sorted(hit.card for hit in fulltext.find(store, query)) == found
