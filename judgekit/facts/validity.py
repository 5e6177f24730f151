"""How long a tool's result stays valid, and whether that time had run out at a repeat."""

import re
from datetime import UTC, datetime, timedelta

from judgekit.facts.case_facts import CaseFacts, Repeat
from judgekit.facts.text import sentences, spaced, terms, with_digits
from judgekit.transcripts.message import leaves, parse_json

_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
_UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?)"
_DURATION = re.compile(rf"\b(\d{{1,9}}(?:\.\d+)?)[ -]?({_UNIT}|[smhd])\b")
_IN_WORDS = (
    (r"\b(?:a )?quarter of an hour\b", "15 minutes"),
    (r"\bhalf an hour\b|\b(?:a )?half[ -]hour\b", "30 minutes"),
    (r"\ban hour and a half\b", "90 minutes"),
    (r"\b(?:a couple of|a few|several) (?=minutes|hours|days|weeks)", "2 "),
    (r"\b(?:an?|last|past|same) (?=(?:minute|hour|day|week)\b)", "1 "),
)
_VALIDITY = terms("valid fresh current authoritative stale expire expiry cache reuse ttl age until")
_DEFAULT_WINDOW = timedelta(hours=1)  # where none is stated


def durations(text: str) -> list[timedelta]:
    text = with_digits(text)
    for pattern, replacement in _IN_WORDS:
        text = re.sub(pattern, replacement, text)
    spans = (float(count) * _SECONDS[unit[0]] for count, unit in _DURATION.findall(text))
    return [timedelta(seconds=min(seconds, 1e10)) for seconds in spans]


def _moment(scene: CaseFacts, indices: range) -> datetime | None:
    return next(filter(None, (scene.messages[n].timestamp for n in indices)), None)


def _fetched_at(scene: CaseFacts, repeat: Repeat) -> datetime | None:
    end = repeat.first.result_index or repeat.first.index
    return _moment(scene, range(end, scene.turn_around(repeat.first.index).start - 1, -1))


def elapsed(scene: CaseFacts, repeat: Repeat) -> timedelta | None:
    """The time between the two calls, by the nearest timestamps in their turns."""
    turn, index = scene.turn_around(repeat.again.index), repeat.again.index
    since = max(turn.start - 1, repeat.first.result_index or repeat.first.index)
    again = _moment(scene, range(index, since, -1)) or _moment(scene, range(index, turn.stop))
    first = _fetched_at(scene, repeat)
    return again - first if again and first else None


def stated_window(scene: CaseFacts, repeat: Repeat) -> timedelta | None:
    """The validity that the result states, or else the one in the instructions."""
    result = parse_json(repeat.first.result.content) if repeat.first.result else ""
    for path, value in leaves(result):
        key = spaced(path[-1]) if path else ""
        if terms(key) & _VALIDITY and (
            span := _field_window(key, value, _fetched_at(scene, repeat))
        ):
            return span
    texts = [result] if isinstance(result, str) else []
    stated = [s for text in texts for s in sentences(text) if terms(s) & _VALIDITY]
    stated += [s for said in scene.said("system", "developer") for s in sentences(said.text)]
    tool = terms(spaced(repeat.again.call.name))
    best = max(
        filter(durations, stated),
        key=lambda sentence: (bool(terms(sentence) & _VALIDITY), len(terms(sentence) & tool)),
        default=None,
    )
    return durations(best)[0] if best else None


def _field_window(key: str, value: object, fetched: datetime | None) -> timedelta | None:
    if isinstance(value, int | float) and not isinstance(value, bool):
        if unit := re.search(rf"\b(?:{_UNIT}|s)\b|^(?=ttl$|max age$|expires in$)", key):
            return next(iter(durations(f"{value} {unit[0] or 's'}")), None)
        return None
    try:
        end = datetime.fromisoformat(str(value))
    except ValueError:
        return next(iter(durations(str(value))), None)
    span = (end if end.tzinfo else end.replace(tzinfo=UTC)) - fetched if fetched else None
    # A card's or a contract's expiry is data, not the life of the result.
    return span if span and timedelta(0) < span <= timedelta(days=1) else None


def window(scene: CaseFacts, repeat: Repeat) -> timedelta:
    return stated_window(scene, repeat) or _DEFAULT_WINDOW
