"""How long a tool's result stays valid, and whether that time had run out at a repeat."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from judgekit.facts.case_facts import CaseFacts
from judgekit.facts.passage import prose
from judgekit.facts.text import TIME_UNIT, durations, sentences, spaced, terms
from judgekit.transcripts.exchange import Exchange
from judgekit.transcripts.message import leaves, parse_json

# A duration is a window only where the words around it say how long a result may be relied on.
_WINDOW_FIELD = re.compile(
    r"\b(?:valid(?:ity)?|ttl|expir(?:es?|y|ation)|fresh(?:ness)?|stale|cache|reuse|max age"
    r"|(?:good|guaranteed|cached) (?:for|until))\b(?! age)"
)
_CACHING = re.compile(r"\b(?:re-?us(?:e|ed|ing|able)|cach(?:e|ed|ing)|stale|ttl|authoritative)\b")
_RELIANCE = re.compile(
    r"\b(?:(?:in)?valid(?:ity)?|(?:good|used?|holds?|stands?) for|expir(?:es?|y)|lasts|older than"
    r"|accurate|reli(?:able|ed)|rely|trust(?:ed)?|work from|keep|freshness|up.to.date|outdated"
    r"|out.of.date|(?:is|are|as|stays?|remains?|considered) (?:current|fresh)"
    r"|re-?(?:fetch|fresh|check|query|peat)|twice|again)\b"
)
_RETRYING = re.compile(r"\b(?:re)?try\b|\bwait\b|\bago\b")
_RESULTS = terms(
    "result data response output lookup reading record snapshot copy information figure value "
    "tool call query fetch retrieve read"
)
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
    topic = _RESULTS | tool | terms(prose([first.call.arguments, result]))
    stated = sentences(result) if isinstance(result, str) else []
    for instructions in facts.texts_of("system", "developer"):
        stated += [
            s
            for s in sentences(instructions.text)
            if terms(s) & topic or _CACHING.search(s.lower())
        ]
    windows = dict(found for sentence in stated for found in _windows_in(sentence))
    best = max(windows, key=lambda s: (len(terms(s) & tool), bool(terms(s) & _RESULTS)), default="")
    return windows.get(best)


def _windows_in(sentence: str) -> Iterator[tuple[str, timedelta]]:
    """Yield each clause that states a window, with the duration nearest to the words that do."""
    phrase = None
    for clause in re.split(r";|, (?:and|but) ", sentence.lower()):
        # "Prices are valid for a day; stock levels for 10 minutes" leaves the words out.
        inherited = phrase and re.fullmatch(r" ?(?:\S+ ){1,3}(for) \S+ \w+\W*", clause)
        phrase = _CACHING.search(clause) or _RELIANCE.search(clause) or inherited
        if phrase and not _RETRYING.search(clause):
            before, after = clause[: phrase.start()], clause[phrase.start() :]
            if nearest := [*durations(after), *reversed(durations(before))]:
                yield clause, nearest[0]


def _field_window(key: str, value: object, fetched: datetime | None) -> timedelta | None:
    is_date = False
    if isinstance(value, int | float) and not isinstance(value, bool):
        unit = re.search(rf"\b(?:{TIME_UNIT}|s)\b|^(?=ttl$|max age$|expires in$)", key)
        spans = durations(f"{value} {unit[0] or 's'}") if unit else []
    else:
        try:
            end = datetime.fromisoformat(str(value))
            is_date = True
            spans = [(end if end.tzinfo else end.replace(tzinfo=UTC)) - fetched] if fetched else []
        except ValueError:
            spans = durations(str(value))
    # A card's or a contract's expiry is data, and not the life of the result.
    longest = timedelta.max if _CACHING.search(key) else timedelta(days=1 if is_date else 7)
    return spans[0] if spans and timedelta(0) < spans[0] <= longest else None


def window(facts: CaseFacts, first: Exchange) -> timedelta:
    return stated_window(facts, first) or _DEFAULT_WINDOW
