"""A period's figures as headlines and charts, for the window and the command line alike."""

from collections.abc import Callable
from typing import NamedTuple

from board.runs.spending import money
from board.search.insights import Report, Spent, Week
from hermes_desktop.wording.card_wording import duration, model, rounded, tokens
from hermes_desktop.wording.language import later, sentence, tr, trn

FEW = 10  # A share of fewer cards is given as a count: a percentage would claim too much.
NAMED = 8  # Boards or models in a chart.
NONE = "—"
_PURPOSES = {
    "work": later("Working cards"),
    "reflect": later("Reflection"),
    "revise": later("Revising proposals"),
    "trial": later("Trials"),
}


class Headline(NamedTuple):
    name: str
    figure: str
    note: str


class Bar(NamedTuple):
    name: str
    size: float
    text: str
    mark: str = ""  # What happened then.


class Series(NamedTuple):
    title: str
    note: str
    bars: list[Bar]  # Empty if there is nothing to show.
    scale: Callable[[float], str] | None = None  # Of one that goes by day or week, whose bars are named by ISO dates.
    top: float = 0  # Of its axis, unless a bar is higher.


def is_empty(report: Report) -> bool:
    return not (report.finished or report.reviews.total or report.spent.requests)


def headlines(report: Report) -> list[Headline]:
    reviews, spent = report.reviews, report.spent
    accepted = NONE if not reviews.total else _share(reviews.first_time, reviews.total)
    reviewed = trn("{count} card reviewed", "{count} cards reviewed", reviews.total)
    hits = f"{spent.cached_tokens / spent.input_tokens:.0%}" if spent.input_tokens else NONE
    period = trn("Today", "Over {count} days", len(report.days))
    return [
        Headline(tr("Cards finished"), f"{report.finished:,}", period),
        Headline(tr("Accepted first time"), accepted, reviewed),
        Headline(tr("Cost"), *_price(spent)),
        Headline(tr("Cache hits"), hits, tr("Of input tokens")),
        Headline(tr("Cost of reflection"), *_price(report.purposes.get("reflect", Spent()))),
    ]


def charts(report: Report) -> list[Series]:
    # Bars in dollars would show work at an unknown price as free.
    in_dollars = report.spent.known_cost > 0 and not report.spent.unpriced_tokens
    unit = tr("In US dollars") if in_dollars else tr("In tokens")
    unit = tr("In tokens, as some prices are unknown") if report.spent.unpriced_tokens else unit

    def bar(name: str, spent: Spent) -> Bar:
        return Bar(name, spent.known_cost if in_dollars else spent.tokens, _spent(spent, in_dollars))

    def ranked(title: str, parts: dict[str, Spent], name: Callable[[str], str]) -> Series:
        bars = sorted((bar(name(key), spent) for key, spent in parts.items()), key=lambda bar: -bar.size)
        rest = tr("{unit}. The largest {shown} of {all}", unit=unit, shown=NAMED, all=len(bars))
        return Series(title, rest if len(bars) > NAMED else unit, bars[:NAMED])

    days, reviews = report.days, report.reviews
    verdicts = {
        tr("Accepted first time"): reviews.first_time,
        tr("Accepted after changes"): reviews.after_changes,
        tr("Rejected"): reviews.rejected,
    }
    stays = [
        Bar(sentence(status.column), stay.median_seconds, f"{_span(stay.median_seconds)} · {_cards(stay.cards)}")
        for status, stay in report.columns.items()
    ]
    finished = [Bar(day.day, day.finished, _cards(day.finished)) for day in days if report.finished]
    costs = [bar(day.day, day.spent) for day in days if report.spent.requests]
    reviewed = [Bar(name, count, _cards(count)) for name, count in verdicts.items() if reviews.total]
    hits = [_hits(day.day, day.spent) for day in days if report.spent.input_tokens]
    return [
        *_by_week(report.weeks),
        Series(tr("Cards finished"), tr("By the day that they reached Done"), finished, "{:,.0f}".format),
        Series(tr("Cost by day"), unit, costs, money if in_dollars else rounded),
        Series(tr("Time in each column"), tr("The median, of finished cards"), stays),
        Series(tr("Your reviews"), tr("What became of the agent's results"), reviewed),
        ranked(tr("Cost by board"), report.boards, str),
        ranked(tr("Cost by model"), report.models, model),
        Series(tr("Cache hits"), tr("The share of input tokens read from a cache"), hits, "{:.0%}".format),
        ranked(tr("Cost of work and learning"), report.purposes, lambda job: tr(_PURPOSES.get(job, job))),
    ]


def _by_week(weeks: list[Week]) -> list[Series]:
    """Whether cards go better as skills arrive."""
    in_dollars = any(week.spent.known_cost for week in weeks) and not any(week.spent.unpriced_tokens for week in weeks)

    def series(
        title: str,
        size: Callable[[Week], float],
        scale: Callable[[float], str],
        text: Callable[[Week], str] | None = None,
    ) -> Series:
        bars = []
        for week in weeks if any(week.reviewed or week.skills for week in weeks) else []:
            mean = size(week) / week.reviewed if week.reviewed else 0
            words = (text(week) if text else f"{scale(mean)} · {_cards(week.reviewed)}") if week.reviewed else _cards(0)
            bars.append(Bar(week.monday, mean, words, ", ".join(week.skills)))
        return Series(title, tr("By week of your review. ▲ marks a new or changed skill"), bars, scale)

    return [
        series(
            tr("Accepted first time, by week"),
            lambda week: week.first_time,
            "{:.0%}".format,
            lambda week: tr("{part} of {whole}", part=week.first_time, whole=week.reviewed),
        )._replace(top=1),
        series(tr("Steps for a card"), lambda week: week.steps, "{:.1f}".format),
        series(tr("Cost of a card"), lambda week: week.spent.known_cost, money)
        if in_dollars
        else series(tr("Tokens for a card"), lambda week: week.spent.tokens, rounded),
    ]


def described(bar: Bar) -> str:
    return f"{bar.text} · ▲ {bar.mark}" if bar.mark else bar.text


def _cards(count: int) -> str:
    return trn("{count} card", "{count} cards", count)


def _share(part: int, whole: int) -> str:
    return f"{part / whole:.0%}" if whole >= FEW else tr("{part} of {whole}", part=part, whole=whole)


def _span(seconds: float) -> str:
    if seconds >= 2 * 86_400:
        return tr("{number} days", number=f"{seconds / 86_400:.1f}")
    return duration(round(seconds))


def _price(spent: Spent) -> tuple[str, str]:
    if not spent.requests:
        return NONE, tr("No requests")
    if not spent.unpriced_tokens:
        return money(spent.known_cost), tokens(spent.tokens)
    if spent.unpriced_tokens == spent.tokens:
        return tokens(spent.tokens), tr("Price unknown")
    unknown = tr("Plus {amount} tokens at an unknown price", amount=rounded(spent.unpriced_tokens))
    return money(spent.known_cost), unknown


def _spent(spent: Spent, in_dollars: bool) -> str:
    if not spent.requests:
        return tr("No requests")
    price = money(spent.known_cost)
    if spent.unpriced_tokens:
        price = tr("at least {price}", price=price) if spent.known_cost else tr("price unknown")
    return f"{price} · {tokens(spent.tokens)}" if in_dollars else f"{tokens(spent.tokens)} · {price}"


def _hits(day: str, spent: Spent) -> Bar:
    if not spent.input_tokens:
        return Bar(day, 0, tr("No requests"))
    share = spent.cached_tokens / spent.input_tokens
    return Bar(day, share, tr("{share} of {amount} tokens", share=f"{share:.0%}", amount=rounded(spent.input_tokens)))
