"""How long a tool's result stays valid, and whether that time had run out at a repeat."""

import re
from datetime import UTC, datetime, timedelta

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.text import TIME_UNIT, durations, sentences, spaced, terms
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import leaves, parse_json

_VALIDITY = terms("valid fresh current authoritative stale expire expiry cache reuse ttl age until")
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


def stated_window(facts: CaseFacts, first: Exchange, again: Exchange) -> timedelta | None:
    """The validity that the result states, or else the one in the instructions."""
    result = parse_json(first.result.content) if first.result else ""
    for path, value in leaves(result):
        key = spaced(path[-1]) if path else ""
        if terms(key) & _VALIDITY and (
            span := _field_window(key, value, _fetched_at(facts, first))
        ):
            return span
    texts = [result] if isinstance(result, str) else []
    stated = [s for text in texts for s in sentences(text) if terms(s) & _VALIDITY]
    stated += [s for said in facts.texts_of("system", "developer") for s in sentences(said.text)]
    tool = terms(spaced(again.call.name))
    best = max(
        filter(durations, stated),
        key=lambda sentence: (bool(terms(sentence) & _VALIDITY), len(terms(sentence) & tool)),
        default=None,
    )
    return durations(best)[0] if best else None


def _field_window(key: str, value: object, fetched: datetime | None) -> timedelta | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if unit := re.search(rf"\b(?:{TIME_UNIT}|s)\b|^(?=ttl$|max age$|expires in$)", key):
            return next(iter(durations(f"{value} {unit[0] or 's'}")), None)
        return None
    try:
        end = datetime.fromisoformat(str(value))
    except ValueError:
        return next(iter(durations(str(value))), None)
    span = (end if end.tzinfo else end.replace(tzinfo=UTC)) - fetched if fetched else None
    # A card's or a contract's expiry is data, not the life of the result.
    return span if span and timedelta(0) < span <= timedelta(days=1) else None


def window(facts: CaseFacts, first: Exchange, again: Exchange) -> timedelta:
    return stated_window(facts, first, again) or _DEFAULT_WINDOW
