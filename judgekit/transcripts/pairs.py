"""A pair of candidates as one transcript: what they share, and then each under its heading."""

from collections.abc import Sequence

from judgekit.transcripts.message import Message
from judgekit.transcripts.transcript import Transcript

_HEADINGS = [
    Message(role="developer", content=f"The {place} candidate goes on as follows.")
    for place in ("first", "second")
]


def _shared(candidates: Sequence[Transcript]) -> int:
    """Count the opening messages that both share, excluding the last message of either."""
    pairs = zip(*(candidate.messages[:-1] for candidate in candidates), strict=False)
    return [*(one == other for one, other in pairs), False].index(False)


def side_by_side(candidates: Sequence[Transcript]) -> Transcript:
    start = _shared(candidates)
    messages = list(candidates[0].messages[:start])
    for heading, candidate in zip(_HEADINGS, candidates, strict=True):
        messages += [heading, *candidate.messages[start:]]
    notes = dict.fromkeys(note for candidate in candidates for note in candidate.notes)
    return Transcript._of(messages, "pair", list(notes))


def unswapped(index: int, candidates: Sequence[Transcript]) -> int:
    """Map a message's index in the swapped pair to its index in the original pair."""
    start = _shared(candidates)
    first, second = (len(candidate.messages) - start + 1 for candidate in candidates)
    if index < start:
        return index
    return index + first if index < start + second else index - second


def places(candidates: Sequence[Transcript]) -> list[list[int]]:
    """Return, for each candidate, the indices of its messages in the pair's transcript."""
    start, first = _shared(candidates), len(candidates[0].messages)
    offsets = (1, first - start + 2)
    return [
        [index + offset * (index >= start) for index in range(len(candidate.messages))]
        for candidate, offset in zip(candidates, offsets, strict=True)
    ]
