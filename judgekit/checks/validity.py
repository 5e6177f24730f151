"""How long a tool's result stays valid, and whether that time had run out at a repeat."""

import re
from datetime import UTC, datetime, timedelta

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.text import TIME_UNIT, durations, sentences, spaced, terms
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import leaves, parse_json

# A duration is a window only where the words around it say that a result may be relied on.
_WINDOW_FIELD = re.compile(
    r"\b(?:valid|ttl|expir|fresh|stale|cache|reuse|max age|guaranteed|good until)"
)
_CACHING = re.compile(r"\b(?:re-?us(?:e|ed|ing|able)|cach(?:e|ed|ing)|stale|ttl|authoritative)\b")
_RELIANCE = re.compile(
    r"\b(?:valid(?:ity)?|good for|accurate|reli(?:able|ed)|rely|trust(?:ed)?|work from|freshness"
    r"|(?:is|are|as|stays?|remains?|considered) (?:current|fresh)|up.to.date|out.?(?:of.date|dated)"
    r"|re-?(?:fetch|check|query)|(?P<vague>expir(?:es?|y)|lasts|(?:hold|stand)s? for"
    r"|twice|again))\b"
)
_RESULTS = terms(
    "result data response output lookup reading record snapshot copy information figure value "
    "answer tool call query fetch fetched retrieve read"
)
_SHORT = timedelta(days=1)  # longer than this, a card's or a coupon's life is the likelier meaning
_DEFAULT_WINDOW = timedelta(hours=1)  # where none is stated


def _moment(facts: CaseFacts, indices: range) -> datetime | None:
    return next(filter(None, (facts.messages[n].timestamp for n in indices)), None)


def _fetched_at(facts: CaseFacts, first: Exchange) -> datetime | None:
    end = first.result_index or first.index
    return _moment(facts, range(end, facts.turn_around(first.index).start - 1, -1))


def elapsed(facts: CaseFacts, first: Exchange, again: Exchange) -> timedelta | None:
    """The time between the two calls, by the nearest timestamps in their turns."""
    turn, index = facts.turn_around(again.index), again.index
    since = max(turn.start - 1, first.result_index or first.index)
    now = _moment(facts, range(index, since, -1)) or _moment(facts, range(index, turn.stop))
    then = _fetched_at(facts, first)
    return now - then if now and then else None


def stated_window(facts: CaseFacts, first: Exchange) -> timedelta | None:
    """How long a call's result stays valid, as the result says, or else the instructions."""
    result = parse_json(first.result.content) if first.result else ""
    for path, value in leaves(result):
        key = spaced(path[-1]) if path else ""
        if _WINDOW_FIELD.search(key) and (
            span := _field_window(key, value, _fetched_at(facts, first))
        ):
            return span
    tool = terms(spaced(first.call.name))
    texts = [result] if isinstance(result, str) else []
    texts += [instructions.text for instructions in facts.texts_of("system", "developer")]
    windows = {s: span for text in texts for s in sentences(text) if (span := _sentence_window(s))}
    best = max(windows, key=lambda s: (len(terms(s) & tool), bool(terms(s) & _RESULTS)), default="")
    return windows.get(best)


def _sentence_window(sentence: str) -> timedelta | None:
    text = sentence.lower()
    if not (phrase := _CACHING.search(text) or _RELIANCE.search(text)):
        return None
    nearest = [*durations(text[phrase.start() :]), *reversed(durations(text[: phrase.start()]))]
    if not nearest or phrase.re is _CACHING or terms(text) & _RESULTS:
        return next(iter(nearest), None)
    # "Stock levels are good for 20 minutes" names neither the tool nor its results.
    return nearest[0] if nearest[0] <= _SHORT and not phrase["vague"] else None


def _field_window(key: str, value: object, fetched: datetime | None) -> timedelta | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        unit = re.search(rf"\b(?:{TIME_UNIT}|s)\b|^(?=ttl$|max age$|expires in$)", key)
        spans = durations(f"{value} {unit[0] or 's'}") if unit else []
    else:
        try:
            end = datetime.fromisoformat(str(value))
            spans = [(end if end.tzinfo else end.replace(tzinfo=UTC)) - fetched] if fetched else []
        except ValueError:
            spans = durations(str(value))
    longest = timedelta.max if _CACHING.search(key) else _SHORT
    return spans[0] if spans and timedelta(0) < spans[0] <= longest else None


def window(facts: CaseFacts, first: Exchange) -> timedelta:
    return stated_window(facts, first) or _DEFAULT_WINDOW
