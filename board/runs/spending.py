"""What was spent: by request, by card and by day."""

import time
from dataclasses import dataclass
from ipaddress import ip_address
from urllib.parse import urlsplit

from board.cards import subagents
from board.cards.messages import Usage
from board.cards.run_settings import ModelChoice
from board.db.store import Store
from board.translatable import Text


@dataclass(frozen=True)
class Day:
    tokens: int = 0
    cost: float = 0  # Of the requests whose price is known.
    unpriced: int = 0  # Requests whose price is not.
    raised: float = 0  # How many times its budget a person has allowed the day on top of that.


def money(amount: float) -> str:
    return f"${amount:,.2f}" if amount >= 0.01 or not amount else f"${amount:.4f}"


def amount(limit: float, in_tokens: bool = False) -> str:
    """A budget, in words."""
    return Text("{count:,} tokens", count=int(limit)) if in_tokens else money(limit)


def charge(store: Store, card_id: int, model: ModelChoice, usage: Usage, job: str | None = None) -> None:
    tokens = {name: getattr(usage, name) for name in ("input_tokens", "cached_tokens", "output_tokens")}
    facts = {"model": model.name, "cost": usage.cost, "job": job, "is_hosted": is_hosted(model)}
    store.insert("spending", card_id=card_id, at=time.time(), **facts, **tokens)
    cost = (usage.cost or 0, usage.cost is None)
    for payer in subagents.ancestry(store, card_id):
        store.execute(
            "UPDATE cards SET input_tokens = input_tokens + ?, cached_tokens = cached_tokens + ?,"
            " output_tokens = output_tokens + ?, cache_write_tokens = cache_write_tokens + ?, cost = cost + ?,"
            " unpriced = unpriced + ?, steps = steps + ? WHERE id = ?",
            *(*tokens.values(), usage.cache_write_tokens, *cost, usage.steps if payer == card_id else 0, payer),
        )
    store.execute(
        "INSERT INTO days (day, tokens, cost, unpriced) VALUES (?1, ?2, ?3, ?4)"
        " ON CONFLICT (day) DO UPDATE SET tokens = tokens + ?2, cost = cost + ?3, unpriced = unpriced + ?4",
        *(date(), usage.input_tokens + usage.output_tokens, *cost),
    )
    store.execute("INSERT OR IGNORE INTO servers VALUES (?)", model.base_url)


def count_step(store: Store, card_id: int) -> None:
    """For another agent, which reports its steps apart from what they cost."""
    store.execute("UPDATE cards SET steps = steps + 1 WHERE id = ?", card_id)


def settle(store: Store, card_id: int, model: ModelChoice) -> None:
    """Another agent has now named a total, which includes the requests that were charged with no price."""
    unpriced = "card_id = ? AND model = ? AND cost IS NULL AND job IS NULL"
    sql = f"SELECT date(at, 'unixepoch', 'localtime'), count(*) FROM spending WHERE {unpriced} GROUP BY 1"
    for day, count in store.rows(sql, card_id, model.name):
        store.execute("UPDATE days SET unpriced = max(unpriced - ?, 0) WHERE day = ?", count, day)
        store.execute("UPDATE cards SET unpriced = max(unpriced - ?, 0) WHERE id = ?", count, card_id)
    store.execute(f"UPDATE spending SET cost = 0 WHERE {unpriced}", card_id, model.name)


def known_cost(store: Store, card_id: int) -> float:
    """What a card and its subagents have cost, leaving out the requests whose price is unknown."""
    return float(store.value("SELECT cost FROM cards WHERE id = ?", card_id))


def is_paid(store: Store, model: ModelChoice) -> bool:
    return is_hosted(model) or has_cost_money(store, model)


def is_hosted(model: ModelChoice) -> bool:
    """Whether its server is someone else's, and so is likely to charge."""
    if model.agent:
        return True
    host = urlsplit(model.base_url).hostname or "localhost"
    try:
        return ip_address(host).is_global
    except ValueError:
        return "." in host and not host.endswith((".localhost", ".local", ".lan", ".home.arpa"))


def unpriced_tokens(store: Store, since: float, card_id: int | None = None) -> int:
    """Of hosted models whose price is unknown: for a card with its subagents, or for all."""
    tree = "WITH RECURSIVE tree (id) AS (SELECT ?2 UNION SELECT cards.id FROM cards JOIN tree ON parent = tree.id)"
    sql = "SELECT total(input_tokens + output_tokens) FROM spending WHERE at >= ?1 AND is_hosted AND cost IS NULL"
    return int(store.value(f"{tree} {sql} AND (?2 IS NULL OR card_id IN tree)", since, card_id))


def has_cost_money(store: Store, model: ModelChoice) -> bool:
    """Lately. A server on this machine may pass requests on to one that charges."""
    latest = "SELECT model, cost FROM spending ORDER BY id DESC LIMIT 1000"
    return bool(store.value(f"SELECT 1 FROM ({latest}) WHERE model = ? AND cost > 0", model.name))


def on_jobs_today(store: Store, *jobs: str) -> tuple[float, int]:
    """The known cost, and the tokens of hosted models whose price is unknown."""
    sums = "total(cost), total((input_tokens + output_tokens) * (is_hosted AND cost IS NULL))"
    sql = f"SELECT {sums} FROM spending WHERE at >= ? AND job IN (SELECT value FROM json_each(?))"
    [(cost, tokens)] = store.rows(sql, midnight(), list(jobs))
    return cost, int(tokens)


def midnight() -> float:
    return time.mktime((*time.localtime()[:3], 0, 0, 0, 0, 0, -1))


def date() -> str:
    return time.strftime("%Y-%m-%d")


def today(store: Store) -> Day:
    rows = store.rows("SELECT tokens, cost, unpriced, raised FROM days WHERE day = ?", date())
    return Day(*rows[0]) if rows else Day()


def raise_today(store: Store, times: float) -> None:
    store.execute("UPDATE days SET raised = max(raised, ?) WHERE day = ?", times, date())


def has_answered(store: Store, server: str) -> bool:
    """Whether this address has ever worked, which tells being offline from a mistyped address."""
    return bool(store.value("SELECT 1 FROM servers WHERE url = ?", server))
