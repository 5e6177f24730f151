"""Tell what a sentence claims from what it only says: courtesies, hedges and citations."""

import re


def _any_of(*patterns: str) -> re.Pattern[str]:
    return re.compile("|".join(patterns), re.IGNORECASE)


_SOURCE = (
    r"(?:passages?|context|documents?|docs?|sources?|articles?|texts?|excerpts?|snippets?|data"
    r"|information|records?|results?)"
)
_THE_SOURCE = (
    r"(?:(?:the|these|this|those|all|three|two|given|provided|above|available|structured|search"
    rf"|retrieved|json) ){{0,5}}{_SOURCE}(?: #?\d+(?:(?:,| and|, and| &) \d+)*)?"
    r"(?: (?:provided|given|above|available))?"
)
_CITATION = _any_of(
    rf"[(\[](?:(?:ref|see|from|source|(?:as )?\w+ed in)\W+)?{_SOURCE}\W*\d"
    rf"(?:[\d,;:&#. -]|and|{_SOURCE}|steps?|sentences?|paragraphs?|pages?|sections?){{0,40}}[)\]]",
    r"\[\^?\d+(?:, ?\d+)*\]",
    rf"(?:, )?\b(?:according to|based on|as (?:\w+ed|shown) in|as per) {_THE_SOURCE}\b,?",
    rf"^{_THE_SOURCE} (?:also )?(?:says?|states?|mentions?|notes?|explains?|suggests?) that",
    r"^step \d+\W",
)
_HEDGE = _any_of(r"^i (?:think|believe)(?: that)? ", r"^as far as i (?:know|can tell),? ")
_COURTESY = _any_of(
    r"(?:hi|hello|hey|dear|greetings|good (?:morning|afternoon|evening|day|luck))(?: \w+)?",
    r"sure(?: thing)?|certainly|of course|absolutely|ok(?:ay)?|alright|well|please|hmm+",
    r"unfortunately|therefore|however|so|cheers|(?:best|kind) regards|(?:good)?bye",
    r"(?:you are|you're) welcome|no problem",
    r"(?:that's |that is |what )?(?:an? )?(?:good|great|interesting|excellent|fair) question",
    r"(?:many )?thanks?(?: you)?(?: (?:so|very) much)?(?: for (?!.*\b(?:i|we)\b).*)?",
    r"(?:good|great|bad) news",
    r"(?:i am |i'm |my )?(?:so )?(?:sorry|apologies)(?: (?:for|about|to hear) .*)?",
    r"i apologi[sz]e.*",
    r"(?:i )?hope (?:this|that|it|you) .*\b(?:help\w*|useful|answers?|clear\w*|clarifies)\b.*",
    r"(?:i )?hope you (?:enjoy|like) (?:it|your \w+)|have an? \w+ (?:day|evening|weekend|trip)",
    r"enjoy(?: (?:it|your \w+))?",
    r"(?:i'm |i am |i'd be |i would be |always )?(?:happy|glad|here) to (?:help|assist).*",
    r"(?:please |just )?let (?:me|us) know.*|please (?:check|confirm) with .*",
    r"(?:please )?(?:feel free|(?:don't|do not) hesitate)"
    r" to (?:ask|reach out|contact|get in touch|let (?:me|us) know)\b.*",
    r"if (?:you (?:have|need)|there's|there is) (?:\w+ ){0,3}"
    r"(?:questions?|concerns?|help|assistance|else)(?: (?:about|or|regarding|with|i|you)\b.*)?",
)
_NOT = r"(?:do|does|did|can|could)(?: ?not|n?'t)"
_KNOWLEDGE = r"(?:[\w-]+ ){0,3}(?:information|details?|data|idea|answers?|instructions|mention)"
_NO_KNOWLEDGE = _any_of(
    rf"(?:i|we) (?:really |honestly )?{_NOT} (?:know|tell|say|answer|determine|confirm|verify"
    rf"|be (?:sure|certain)|(?:have|find|provide) {_KNOWLEDGE})\b.*",
    rf"i {_NOT} (?:find|see|help|have access)\b.*",
    r"(?:(?:i am|i'm|i was|we are|it is|it's) )?(?:not (?:\w+ )?(?:sure|certain|clear)|unsure"
    r"|unclear|(?:unable|not able|not possible|hard) to (?:answer|say|tell|determine|confirm"
    rf"|(?:find|provide) {_KNOWLEDGE}))\b.*",
    r"(?:i am|i'm|i was) (?:unable|not able) to (?:find|help)\b.*",
    r"i (?:may|might|could) be (?:wrong|mistaken).*|i have no (?:idea|information).*|it depends",
    rf"{_THE_SOURCE} {_NOT} (?:\w+ly )?"
    rf"(?:say|mention|state|specify|(?:provide|contain|include|give) {_KNOWLEDGE})\b.*",
    r"[\w ]{1,80} (?:is|are|was|were)(?: not|n't) (?:\w+ly )?(?:mentioned|specified|stated)\b.*",
    r"there(?: is|'s| are) (?:no|not enough) (?:\w+ )?(?:information|mention|details).*",
)
_LEAD_IN = _any_of(r"(?:here(?: is| are|'s)|below (?:is|are)|the following)\b[^:]*:")
_TELLING_QUESTION = _any_of(
    r"\b(?:did you know|do you know that|(?:are|were) you aware)\b",
    r", (?:right|correct|ok(?:ay)?|\w+n't \w+) ?\?",
    r"(?:;|, (?:so|but|and)) [^,;]*\?",
    r"^(?!(?:if|wh\w+|how|do|does|is|are|can|could|would)\b)(?:\S+ ){4,}\S+ ?,",
)
_CLAUSE_BREAK = _any_of(
    r"(,? (?:but|because|since|although|though) |, (?=(?:and )?(?:it|they|the|there|so)\b)"
    r"| (?:and|so) (?=(?:it|they|there|the(?: \w+){1,2}) (?:is|are|was|were|has|have|will)\b)"
    r"|[;!:] | [-\u2013\u2014] |\u2014)"
)


def without_citations(sentence: str) -> str:
    uncited = " ".join(_CITATION.sub("", sentence.replace("\u2019", "'")).split())
    return re.sub(r" ([.,])$", r"\1", uncited)


def claimed_in(sentence: str) -> str:
    """Return the sentence without its citations, and without the asides at either end."""
    pieces = _CLAUSE_BREAK.split(without_citations(sentence))  # clause, break, clause, ...
    while pieces and _is_aside(pieces[0]):
        del pieces[:2]
    while pieces and _is_aside(pieces[-1]):
        del pieces[-2:]
    return _HEDGE.sub("", _without_courtesies("".join(pieces)))


def _is_aside(clause: str) -> bool:
    rest = _without_courtesies(clause).strip(" .!\"'()")
    return not rest or bool(_NO_KNOWLEDGE.fullmatch(rest))


def _without_courtesies(clause: str) -> str:
    parts = clause.split(", ")
    for end in (0, -1):
        while parts and _COURTESY.fullmatch(parts[end].strip(" .!")):
            del parts[end]
    return ", ".join(parts)


def asks_or_introduces(claim: str) -> bool:
    """Whether it is a question, but not one that tells, or a line such as "Here is the list:"."""
    asks = claim.endswith("?") and not _TELLING_QUESTION.search(claim)
    return bool(asks or _LEAD_IN.fullmatch(claim))
