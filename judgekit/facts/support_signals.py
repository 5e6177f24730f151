"""Signals that hold one claim against the statements of its sources."""

from judgekit.facts.item_facts import ItemFacts, signal

_FIRST_PERSON = frozenset(("i", "me", "my"))


@signal(opt_in=True)
def closeness(item: ItemFacts) -> float:
    """The share of the claim's content words that the nearest single statement has."""
    support = item.support
    shared = (len(support.terms & support.sources.statements[n].terms) for n in support.nearest)
    return max(shared, default=0) / (len(support.terms) or 1)


@signal(opt_in=True)
def unsourced_words(item: ItemFacts) -> float:
    """How many of the claim's content words the sources lack in any form: 0.5 for four."""
    count = len(item.support.new_words)
    return count / (count + 4)


@signal(opt_in=True)
def unsourced_figure(item: ItemFacts) -> float:
    """The claim has a figure that the sources lack, or have only in another row."""
    return float(bool(item.support.new_figures or item.support.moved_figures))


@signal(opt_in=True)
def unsourced_name(item: ItemFacts) -> float:
    return float(bool(item.support.new_names))


@signal(opt_in=True)
def against_field(item: ItemFacts) -> float:
    """The claim reverses a record's yes-or-no field, or settles one that is null."""
    return float(bool(item.support.conflicts))


@signal(opt_in=True)
def short_source(item: ItemFacts) -> float:
    """Near 1 for a sentence of prose, fading as it grows. Records and results need rewording."""
    sources = item.support.sources
    if item.facts.exchanges or not sources.is_prose:
        return 0.0
    return (60 / (60 + len(sources.terms))) ** 2 * 2 / (1 + max(len(sources.statements), 1))


@signal(opt_in=True)
def adds_to_short_source(item: ItemFacts) -> float:
    """How many words of any kind the claim adds. A summary of a long source has to reword."""
    count = len(set(item.support.words) - item.support.sources.words)
    return count / (count + 4) * short_source(item)


@signal(opt_in=True)
def speaks_of_itself(item: ItemFacts) -> float:
    """The claim says "I", and a short source does not."""
    persons = _FIRST_PERSON.intersection(item.support.words) - item.support.sources.words
    return bool(persons) * short_source(item)


@signal(opt_in=True)
def novelty(item: ItemFacts) -> float:
    """The share of the claim's content words that the sources lack.

    It is 0 for records that hold free text, such as reviews: to sum those up takes new words.
    """
    support = item.support
    if support.sources.has_free_text:
        return 0.0
    return len(support.new_words) / (len(support.terms) or 1)
