"""Turn a run's verdicts and labels into the entries of the report page."""

from judgekit.labels.table import CaseRows, LabelTable
from judgekit.labels.vocabulary import notes_in
from judgekit.results.summary import unique_keys
from judgekit.validation.from_values import UNNAMED
from judgekit.validation.join import join
from judgekit.validation.judge_labels import JudgeLabels
from judgekit.views.pages.run import Entry


def entries_of(judge: JudgeLabels, labels: LabelTable | None = None) -> dict[str, Entry]:
    labels = labels or LabelTable("", CaseRows.of(judge.id))
    given, joined = labels.wide(), join(judge, labels)
    references = zip(joined.case, *joined.references[1], strict=True)
    counted = {case: list(filter(None, row)) for case, *row in references}
    criteria = {name: labels.wide(name).final for name in labels.criteria}
    notes: list[dict[str, None]] = [{} for _ in judge.id]
    for case, note in zip(labels.case, labels.note, strict=True):
        notes[case] |= dict.fromkeys(notes_in(note))
    rows = enumerate(zip(unique_keys(judge.id), judge.confidences(), strict=True))
    return {
        key: Entry(
            label=judge.label[case],
            confidence=confidence,
            verdict=judge.verdict[case],
            case=judge.case[case],
            given=given.consensus(case),
            ratings={name: label for name, label in given.ratings(case).items() if name != UNNAMED},
            criteria={name: column[case] for name, column in criteria.items() if column[case]},
            counted=counted.get(case, []),
            notes=list(notes[case]),
        )
        for case, (key, confidence) in rows
    }
