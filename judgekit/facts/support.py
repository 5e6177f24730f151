"""Compare a claim with its sources: the statements that bear on it, and where it departs."""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from judgekit.facts import text
from judgekit.facts.asides import asks_or_introduces, claimed_in, without_citations
from judgekit.facts.passage import Passage, joined
from judgekit.facts.statements import Field, FreeText, Statement, statements

_NEGATION = re.compile(
    r"(?i)\b(?:no|not|never|none|nor|neither|without|cannot|lack\w*|unavailable|free (?:of|from))\b"
    r"|n't\b"
)
_CLAUSE = re.compile(
    r"(?i)[;:]|\b(?:but|while|although|though|however|whereas|yet)\b"
    r"|,? and (?=(?:it|they|the|there|has|is|does|\w+s)\b)"
    r"|, (?=(?:it|they|the|there|\w+ (?:can|may))\b)"
)
_UNSAID = re.compile(r"(?i)\b(?:unknown|unclear|unspecified|information|mention|specif|listed)")
# Numbers that are part of a phrase or a name, and those that describe the answer itself.
_NO_FIGURE = re.compile(
    r"(?i:\bout of (?:5|10|100|five|ten)|\b(?:seven|7) days a week|\b\d+[ -]words?|:00)\b"
    r"|\b[A-Z]{2,}-\d\d\b"
)
_SHOWN_WHOLE = 300  # characters
_LEAST_GAIN = 0.04  # of a claim's weight, for one more statement to be shown
_MOST_SHOWN = 5


def _tokens(said: str) -> frozenset[str]:
    """Content words, and neighbours run together, so that `take-out` meets `takeout`."""
    parts = re.findall(r"[^\W\d_]+", said.casefold())
    return text.terms(said) | {a + b for a, b in pairwise(parts)}


def _figures_in(claim: str) -> frozenset[float]:
    return text.figures(_NO_FIGURE.sub("", claim), lone_one=False)


def _wording(said: str) -> str:
    return " ".join(said.casefold().split()).rstrip(".! ")


class Conflict(NamedTuple):
    field: Field
    statement: Passage


class Sources:
    """The statements of a case's sources, and what the user said."""

    def __init__(self, passages: Sequence[Passage], asked: str) -> None:
        self.statements = [each for passage in passages for each in statements(passage)]
        self.by_wording = {_wording(each.text): each for each in self.statements}
        self.tokens = [_tokens(each.text) | each.heading for each in self.statements]
        self.counts = Counter(token for own in self.tokens for token in own)
        self.text = " ".join(each.text for each in self.statements)
        self.known = frozenset(self.counts) | text.terms(asked)
        self.figures = text.restatements(self.text) | text.figures(asked)
        self.words = frozenset(text.words(self.text))
        self.terms = frozenset().union(*(each.terms for each in self.statements))
        self.is_prose = not any(isinstance(each, Statement) for each in self.statements)
        self.has_free_text = sum(isinstance(each, FreeText) for each in self.statements) > 5
        self.openings = frozenset(term[:5] for term in self.known if term[3:])
        self.initials = frozenset(re.findall(r"\b[A-Z]{2}\b", self.text))

    @cached_property
    def prose(self) -> frozenset[str]:
        plain = (s for s in self.statements if not (isinstance(s, Statement) and s.fields))
        return frozenset().union(*(each.terms for each in plain))

    @cached_property
    def fields(self) -> list[tuple[list[str], Field, Statement]]:
        """Each yes-or-no field, with the words of its name that other fields do not begin with."""
        found = [(f, s) for s in self.statements if isinstance(s, Statement) for f in s.fields]
        named = {field.name: text.spaced(field.name).split() for field, _ in found}
        openings = Counter(name[0] for name in named.values() if name)
        own = {k: n[1:] if n[1:] and openings[n[0]] > 1 else n for k, n in named.items()}
        return [(own[field.name], field, statement) for field, statement in found]

    @cached_property
    def _subjects(self) -> dict[str, frozenset[str]]:
        names = {statement.subject for _, _, statement in self.fields} - {""}
        return {name: text.terms(name) for name in names}

    def fields_about(self, tokens: frozenset[str]) -> list[tuple[list[str], Field, Statement]]:
        """The yes-or-no fields, less those of other rows where the tokens name some."""
        named = {subject for subject, terms in self._subjects.items() if terms <= tokens}
        others = self._subjects.keys() - named if named else set()
        return [each for each in self.fields if each[2].subject not in others]


class Support:
    """One claim beside the sources."""

    def __init__(self, sentence: str, sources: Sources) -> None:
        # A figure that the sources lack is checked even in an aside.
        claimed, whole = claimed_in(sentence), without_citations(sentence)
        hides_figure = _figures_in(whole) - _figures_in(claimed) - sources.figures
        self.claim, self.sources = whole if hides_figure else claimed, sources
        self.terms, self.words = text.terms(self.claim), text.words(self.claim)

    @cached_property
    def is_aside(self) -> bool:
        """Whether it claims nothing. A question with a new figure or name may hide a claim."""
        details = self.new_figures or self.new_names
        return not self.words or (asks_or_introduces(self.claim) and not details)

    @cached_property
    def copied(self) -> Passage | None:
        """The statement that it repeats word for word."""
        return self.sources.by_wording.get(_wording(self.claim)) if self.words[3:] else None

    @property
    def nearest_statement(self) -> Passage | None:
        """The statement that it conflicts with, or else the one that it is most like."""
        found = [self.sources.statements[position] for position in self.nearest]
        return next(iter([*(c.statement for c in self.conflicts), *found]), None)

    def as_written(self, terms: frozenset[str]) -> list[str]:
        """Return the claim's words that have these stems."""
        words = re.findall(r"[^\W\d_]{2,}(?:'t)?", self.claim)
        wanted = terms - text.FIRST_AND_SECOND_PERSON
        return list(dict.fromkeys(word for word in words if text.terms(word) & wanted))

    @cached_property
    def nearest(self) -> list[int]:
        """The positions of the fewest statements that cover the claim, the best first."""
        sources, count = self.sources, len(self.sources.statements)
        wanted = {
            token: math.log(1 + count / sources.counts[token]) * (0.5 if token[0].isdigit() else 1)
            for token in sorted(_tokens(self.claim) & sources.counts.keys())
            if token in self.terms or any(token in s.terms for s in sources.statements)
        }
        whole, chosen = sum(wanted.values()), list[int]()
        while len(chosen) < min(count, _MOST_SHOWN):
            gains = [sum(w for t, w in wanted.items() if t in own) for own in sources.tokens]
            lengths = (len(each.terms) for each in sources.statements)
            worth = [
                gain / (30 + length) ** 0.5 for gain, length in zip(gains, lengths, strict=True)
            ]
            best = max(range(count), key=worth.__getitem__)
            if chosen and gains[best] <= _LEAST_GAIN * whole:
                break
            chosen.append(best)
            wanted = {t: w for t, w in wanted.items() if t not in sources.tokens[best]}
        return chosen

    @cached_property
    def excerpt(self) -> list[Passage]:
        every = self.sources.statements
        shown = (
            range(len(every)) if len(self.sources.text) <= _SHOWN_WHOLE else sorted(self.nearest)
        )
        whole = joined([every[position] for position in shown])
        return [
            Passage(p.text, self.nearest_statement.evidence)
            for p in whole
            if self.nearest_statement
        ]

    @cached_property
    def new_terms(self) -> frozenset[str]:
        parts = re.findall(r"[^\W\d_]+", self.claim.casefold())
        compounds = (f"{a} {b}" for a, b in pairwise(parts) if a + b in self.sources.known)
        return self.terms - self.sources.known - text.terms(" ".join(compounds))

    @cached_property
    def new_words(self) -> frozenset[str]:
        """The new terms that do not begin as a known one does, as `European` does `Europe`."""
        openings = self.sources.openings
        return frozenset(t for t in self.new_terms if not {t[:4], t[:5]} & openings)

    @cached_property
    def new_figures(self) -> frozenset[float]:
        return _figures_in(self.claim) - self.sources.figures

    @cached_property
    def moved_figures(self) -> frozenset[float]:
        """Its figures that only other rows have than those that it names."""
        stated = _figures_in(self.claim) - self.new_figures
        if not stated or self.sources.is_prose:
            return frozenset()
        own = {t for t in self.terms if self.sources.counts[t] == 1 and not t[0].isdigit()}
        rows, rest = list[Passage](), list[Passage]()
        for each in self.sources.statements:
            (rows if isinstance(each, Statement) and each.is_row else rest).append(each)
        if not (named := [row for row in rows if row.terms & own]):
            return frozenset()
        return stated - text.restatements(" ".join(each.text for each in (*named, *rest)))

    @cached_property
    def new_names(self) -> list[str]:
        """The new capitalised words, but for those that the sources may shorten, as `CA`."""
        capitals = " ".join(re.findall(r"\b[A-Z]{3,5}\b", self.claim))
        names = self.as_written((text.names(self.claim) | text.terms(capitals)) & self.new_terms)
        short = self.sources.initials
        return [
            n
            for n in names
            if not any(n[0] == a and b.lower() in n[1:] for a, b in map(tuple, short))
        ]

    @cached_property
    def conflicts(self) -> list[Conflict]:
        """The fields that the claim names and does not follow."""
        found: dict[str, list[Conflict | None]] = {}
        for clause in _CLAUSE.split(self.claim):
            tokens = _tokens(clause)
            for name, field, statement in self.sources.fields_about(tokens):
                terms = text.terms(" ".join(name))
                # Where prose has the words too, the claim may be about that.
                named = terms <= tokens or "".join(name) in tokens
                if named and not terms <= self.sources.prose:
                    follows = _UNSAID.search(clause) or field.holds == _affirms(clause, name[0])
                    conflict = Conflict(field, statement)
                    found.setdefault(field.name, []).append(None if follows else conflict)
        # Of several records with the field, the claim may be about any.
        return [own[0] for own in found.values() if all(own) and own[0]]


def _affirms(clause: str, word: str) -> bool:
    before, _, after = clause.casefold().partition(word[:4])
    trailing = re.match(
        r"[^,]{0,40}?\b(?:(?:is|are)(?: not|n't| unavailable)|lacks?\.?$)|[^,]{0,20}\bfalse", after
    )
    return not (_NEGATION.search(before) or trailing)
