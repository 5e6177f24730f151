"""Whether one action is another one again, perhaps in other words, with the same result."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from judgekit.facts.text import spaced, terms
from judgekit.transcripts.message import parse_json

_TOKEN = re.compile(r"\w+|\S")
_QUOTES = re.compile("['`“”‘’]")  # noqa: RUF001
_WORD = re.compile(r"""[^\s/'"`,?]+""")
_PLAIN = re.compile(r"-{0,2}[^\W\d]+(?:[.-][^\W\d]+)*")  # not an id, a number or an operator
# By convention, an argument with such a name tells a reader why the call is made.
_COMMENTARY = terms("thought reason rationale explanation description justification")
# What differs between two runs of one command: clock times, timings, request ids and addresses.
_NOISE = re.compile(
    r"(?i)((?:\beta|remaining|left)\w{0,9}\W{1,4}[\d:.]+)|"  # a countdown is progress, and stays
    r"\b(?:\d{4}-\d\d-\d\d[T ]\d\d:\d\d[\d:.]*|\d\d:\d\d:\d\d[\d.]*|0x[\da-f]{6,}"
    r"|\d{1,9}(?:\.\d{1,9} ?(?:m?s|sec|seconds)| ?ms)\b"
    r"|(?:time(?:stamp)?|elapsed|took|duration|latency)(?:_(?!remaining|left)\w{1,9})?"
    r"\W{1,4}[\d.]+(?: ?seconds?)?"
    r"|(?:request|trace).?id\W{1,4}[\w-]+)"
)
_ERROR, _OPENING = re.compile(r"(?:Error|Exception):"), 200
_ACKNOWLEDGEMENT = 2  # the most words in a result like `{"status": "ok"}`, which suits any call
_TELLING = 12  # the fewest words in a result that two unrelated calls are unlikely to share
_LONGEST_COMMAND = 500  # characters


@dataclass(frozen=True)
class Action:
    """A tool call, or a text that the agent sent in place of one, which has no `name`."""

    name: str
    arguments: Any
    result: str | None
    failed: bool = False

    @cached_property
    def fields(self) -> dict[str, Any]:
        """The arguments that say what is done. A thought counts only if there is nothing else."""
        given = self.arguments if isinstance(self.arguments, dict) else {"": self.arguments}
        acting = {k: v for k, v in given.items() if not _is_commentary(str(k), v)}
        return acting or given

    @cached_property
    def spelling(self) -> dict[str, object]:
        return {key: _spelling(value) for key, value in self.fields.items()}

    @cached_property
    def outcome(self) -> str:
        return steady(self.result or "")

    def repeats(self, earlier: "Action") -> bool:
        if self.name != earlier.name:
            return False
        if self.result is None or earlier.result is None:
            return self.spelling == earlier.spelling
        if self._description != earlier._description and not self._says(_ACKNOWLEDGEMENT + 1):
            return False  # it may be what is created, and not a remark on the call
        if self.spelling == earlier.spelling and self.result == earlier.result:
            return True
        keys = self.spelling.keys() & earlier.spelling.keys()
        changed = [key for key in keys if self.spelling[key] != earlier.spelling[key]]
        if len(keys) < min(len(self.fields), len(earlier.fields)) or len(changed) > 1:
            return False
        if changed:
            return self._rewords(earlier, changed[0])
        # An argument that was added or dropped made no difference, if the result can show that.
        shown = self.spelling == earlier.spelling or (keys and self._says(_ACKNOWLEDGEMENT + 1))
        return bool(shown) and self.outcome == earlier.outcome

    def _rewords(self, earlier: "Action", key: str) -> bool:
        """Whether the one argument that differs asks for the same thing, and got the same."""
        new, old = self.fields[key], earlier.fields[key]
        if not (_is_command(new) and _is_command(old)):
            return False  # any change to a patch or a structure may matter
        return self._asks_the_same(new, old) and (
            self.outcome == earlier.outcome
            # Shells and error messages echo what was asked.
            or (self._says(_TELLING) and self._without(new) == earlier._without(old))
        )

    def _asks_the_same(self, new: str, old: str) -> bool:
        """The more the two commands differ, the more their result must say to prove them alike."""
        texts = sum(isinstance(v, str) and not v.isdigit() for v in self.fields.values())
        ours, theirs = _words(new), _words(old)
        differing = ours ^ theirs
        # With three texts it is likely an edit, in which one word matters.
        if texts > 2 or not all(map(_PLAIN.fullmatch, differing)):
            return False
        if not terms(" ".join(word for word in differing if not word.startswith("-"))):
            # Only options, small words, quotes or the order differ.
            moved = sum(a != b for a, b in zip(new.split(), old.split(), strict=False))
            if moved == 2 and sorted(new.split()) == sorted(old.split()) and len(ours) > 2:
                return self._says(_TELLING)  # two words that change places may change roles
            added, removed = set("".join(ours - theirs)), set("".join(theirs - ours))
            replaced = added - removed and removed - added  # -x by -w, but not -r by -rn
            return self._says(1 if replaced else 0 if differing else 2)
        mostly_shared = len(ours & theirs) >= len(differing)
        if ours < theirs or theirs < ours:
            return mostly_shared and self._says(_ACKNOWLEDGEMENT + 1)
        # One name in place of another may well get the same error or empty list.
        alike = mostly_shared and len(new.split()) > 3 and not self._complains
        remark = texts == 2 and _is_prose(new) and _is_prose(old)
        return (alike or remark) and self._says(_TELLING)

    @property
    def _description(self) -> Any:
        return self.arguments.get("description") if isinstance(self.arguments, dict) else None

    @property
    def _complains(self) -> bool:
        """Whether the call failed, also where an agent's framework wraps the error in text."""
        return self.failed or bool(_ERROR.search(self.result or "", 0, _OPENING))

    def _says(self, words: int) -> bool:
        return len((self.result or "").split(maxsplit=words)) >= words

    def _without(self, text: str) -> str:
        return steady((self.result or "").replace(text, ""))


def steady(text: str) -> str:
    """Return the text without its layout, and without what changes by itself."""
    return "".join(_NOISE.sub(r"\1", text).split())


def _is_commentary(key: str, value: Any) -> bool:
    return isinstance(value, str) and bool(terms(spaced(key)) & _COMMENTARY)


def _is_command(value: Any) -> bool:
    return isinstance(value, str) and len(value) <= _LONGEST_COMMAND and "\n" not in value.strip()


def _is_prose(text: str) -> bool:
    plain = all(word.isalpha() for word in _words(text))
    return plain and len(text.split()) > 3 and not {"/", "-"} & set(text)


def _words(text: str) -> set[str]:
    return {word.rstrip(".") for word in _WORD.findall(text.casefold())} - {""}


def _spelling(value: Any) -> object:
    """Equal for values that differ only in key order, spaces in a line, or the kind of quote."""
    if isinstance(value, str) and isinstance(parsed := parse_json(value), dict | list):
        value = parsed
    if isinstance(value, dict):
        return {key: _spelling(inner) for key, inner in value.items()}
    if isinstance(value, list | tuple):
        return list(map(_spelling, value))
    whole = isinstance(value, float) and value.is_integer()
    text = _QUOTES.sub('"', str(int(value) if whole else value)).strip()
    if "\n" in text:  # in code, the indentation matters
        return [line.rstrip() for line in text.splitlines() if line.strip()]
    return " ".join(_TOKEN.findall(text))
