"""Sentences, words, figures and durations of English text."""

import re
import threading
import unicodedata
from datetime import timedelta
from functools import lru_cache

import snowballstemmer

_STEMMER, _STEMMER_LOCK = snowballstemmer.stemmer("english"), threading.Lock()

# Personal pronouns stay: who is speaking is part of what a sentence claims.
_FUNCTION_WORDS = frozenset(
    """a an the and or but if so as of to in on at by for with from into about than then that this
    these those there here it its is are was were be been being am do does did has have had will
    would can could may might shall should s t d ll re ve m also very just which who whom whose
    what when where why how they them their he him his she her""".split()  # noqa: SIM905
)
FIRST_AND_SECOND_PERSON = frozenset(("i", "me", "my", "mine", "we", "our", "you", "your"))
_SMALL = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen
    fifteen sixteen seventeen eighteen nineteen""".split()  # noqa: SIM905
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety".split()  # noqa: SIM905
_VALUES = {word: n for n, word in enumerate(_SMALL)} | {w: 20 + 10 * n for n, w in enumerate(_TENS)}
_SCALES = {"dozen": 12, "hundred": 100, "thousand": 1e3, "million": 1e6, "billion": 1e9}
_SPELLED = re.compile(
    rf"\b(?:({'|'.join(_TENS)})[- ](?=(?:{'|'.join(_SMALL[1:10])})\b))?({'|'.join(_VALUES)})\b"
)
_SCALED = re.compile(rf"\b(\d+(?:\.\d+)?|a) ({'|'.join(_SCALES)})\b")
_NUMBER = re.compile(r"\d+(?:\.\d+)?")
_WORD = re.compile(r"\d+(?:\.\d+)?|[^\W\d_]+")
_BREAK = re.compile(
    r"(?<=[.!?])[\"'”)\]*]*\s+|(?<=[。\uff01\uff1f।])[\"'”」)\]*]*\s*|(?<!\s)\s*\n\s*"
)
_ABBREVIATION = re.compile(
    r"(?:(?<![^\s.(])(?:[^\W\d]|mrs?|ms|dr|prof|st|vs|approx|inc|jr)|^\d{1,2})\.$", re.IGNORECASE
)
_MARKER = re.compile(r"^(?:[-*+•>]|#{1,6}|\d{1,2}[.)])\s+")
_LONGEST_SENTENCE = 80  # words
_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86400, "w": 604800}
TIME_UNIT = r"(?:seconds?|secs?|minutes?|mins?|hours?|hrs?|days?|weeks?)"
_DURATION = re.compile(rf"\b(\d{{1,9}}(?:\.\d+)?)[ -]?({TIME_UNIT}|[smhd])\b")
_IN_WORDS = (
    (r"\b(?:a )?quarter of an hour\b", "15 minutes"),
    (r"\bhalf an hour\b|\b(?:a )?half[ -]hour\b", "30 minutes"),
    (r"\ban hour and a half\b", "90 minutes"),
    (r"\b(?:a couple of|a few|several) (?=minutes|hours|days|weeks)", "2 "),
    (r"\b(?:an?|last|past|same) (?=(?:minute|hour|day|week)\b)", "1 "),
)


def sentences(text: str) -> list[str]:
    """Sentences and list items, each an exact piece of `text`."""
    pieces, start = [], 0
    for gap in _BREAK.finditer(text):
        before, after = text[start : gap.start()], text[gap.end() : gap.end() + 1]
        wrapped = after.islower() and before[-1:] not in ".!?:|" and gap[0].count("\n") == 1
        if not wrapped and ("\n" in gap[0] or not _ABBREVIATION.search(before[-9:])):
            pieces.append(text[start : gap.end()])
            start = gap.end()
    pieces = [_MARKER.sub("", piece.strip()) for piece in (*pieces, text[start:])]
    runs = rf"\S{{1,400}}(?:\s+\S{{1,400}}){{0,{_LONGEST_SENTENCE - 1}}}"
    return [run for piece in pieces for run in re.findall(runs, piece) if _WORD.search(run)]


def spaced(name: str) -> str:
    """An identifier as words: `getOrder_status` is `get order status`."""
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[_.-]+", " ", name).lower().strip()


def with_digits(text: str) -> str:
    """Lower case, no accents, and numbers in one spelling: `Two thousand` is `2000`."""
    text = unicodedata.normalize("NFKD", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", text))
    text = re.sub(r"[\u0300-\u036f]|(?<=\d),(?=\d{3}(?!\d))", "", text).casefold()
    text = _SPELLED.sub(lambda m: str(_VALUES.get(m[1], 0) + _VALUES[m[2]]), text)
    return _SCALED.sub(lambda m: f"{float(m[1].replace('a', '1')) * _SCALES[m[2]]:.12g}", text)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    if word[0].isdigit():
        return f"{float(word):.15g}" if word.isascii() else word
    with _STEMMER_LOCK:
        return str(_STEMMER.stemWord(word))


def words(text: str) -> list[str]:
    """The stem of every word, in order."""
    return [_stem(word) for word in _WORD.findall(with_digits(text))]


def terms(text: str) -> frozenset[str]:
    """The stems of the words that carry content."""
    found = _WORD.findall(with_digits(text))
    return frozenset(_stem(word) for word in found if word not in _FUNCTION_WORDS)


def figures(text: str, *, lone_one: bool = True) -> frozenset[float]:
    """The numbers in `text`. The word `one` is often a pronoun; `lone_one=False` skips it."""
    if not lone_one:
        text = re.sub(rf"(?i)(?<!ty[- ])\bone\b(?! (?:{'|'.join(_SCALES)}))", "", text)
    return frozenset(float(number) for number in _NUMBER.findall(with_digits(text)))


def restatements(text: str) -> frozenset[float]:
    """The numbers in `text`, also as percentages, thousands, rounded, or on a 12-hour clock."""
    numbers = figures(text)
    percentages = {round(number * 100, 6) for number in numbers if number < 1}
    rounded = {round(number, digits) for number in numbers if number > 1 for digits in (0, 1)}
    hours = {float(hour) - 12 for hour in re.findall(r"(?<![\d:])(1[3-9]|2[0-3]):\d\d", text)}
    thousands = {number / scale for number in numbers for scale in (1e3, 1e6) if number >= scale}
    return numbers.union(percentages, rounded, hours, thousands)


def durations(text: str) -> list[timedelta]:
    """The spans of time that `text` names, in order."""
    text = with_digits(text)
    for pattern, replacement in _IN_WORDS:
        text = re.sub(pattern, replacement, text)
    spans = (float(count) * _SECONDS[unit[0]] for count, unit in _DURATION.findall(text))
    return [timedelta(seconds=min(seconds, 1e10)) for seconds in spans]


def names(text: str) -> frozenset[str]:
    """The stems of capitalised words that do not open a sentence."""
    inner = re.findall(r"(?<=[\w,;] )[A-Z][a-zà-ÿ][^\W\d_]*", text)
    return terms(" ".join(inner))


def share(part: frozenset[object], whole: frozenset[object]) -> float:
    """How much of `part` is in `whole`; all of it when it is empty."""
    return len(part & whole) / len(part) if part else 1.0
