# Public sets, labelled by people. Their files are fetched on first use.
nq301:
  description: Is a short answer acceptable? 1,490 answers to 301 questions.
  rubric: answer_correctness
  label_source: human
  licence: MIT
  credit: >-
    Kamalloo, Dziri, Clarke and Rafiei, "Evaluating Open-Domain Question Answering in the Era of
    Large Language Models", ACL 2023.
  files:
    NQ301_human.tsv:
      url: https://raw.githubusercontent.com/ehsk/OpenQA-eval/8b9317d0f0c92b52e1c71c0168dff74b5f76a5f4/data/NQ301_human.tsv
      sha256: 45ea9fa6106eb3a094efef41de12ce5b0bc88522cf310bcdf99277d4d297890e
    NQ301_BEM.tsv:
      url: https://raw.githubusercontent.com/ehsk/OpenQA-eval/8b9317d0f0c92b52e1c71c0168dff74b5f76a5f4/data/NQ301_BEM.tsv
      sha256: b755ff7fbad3b6909ba22ba5f45e9e01aef4512f1a1a5d3eb4124d4851efaf55

begin:
  description: Does a knowledge snippet support a reply? 4,031 dialogue turns.
  rubric: groundedness
  label_source: human
  licence: CC-BY-4.0
  credit: >-
    Dziri, Rashkin, Linzen and Reitter, "Evaluating Attribution in Dialogue Systems: The BEGIN
    Benchmark", TACL 2022; dialogues from Wizard of Wikipedia (Dinan et al.).
  files:
    begin_dev_wow.tsv:
      url: https://raw.githubusercontent.com/google/BEGIN-dataset/6e65f0d5a1ed1b9574643a7640ff1678d4e979b5/wow/begin_dev_wow.tsv
      sha256: 2ebfc95a1ff267e12dcce3250da4d158e1811c62e9e1a0d56f110efc9ace0178
    begin_test_wow.tsv:
      url: https://raw.githubusercontent.com/google/BEGIN-dataset/6e65f0d5a1ed1b9574643a7640ff1678d4e979b5/wow/begin_test_wow.tsv
      sha256: d5c106a42042c3abd481563f1157e07c95c107dbcdf67f23564d874e8a4d6e7e

# Our own sets, in the folders beside this file. They are model-written and labelled by
# construction, so they are no evidence of agreement with people.
redundant_tool_call:
  description: Agents that reuse a result or call again.
  rubric: redundant_tool_call
  label_source: construction

routed_answer:
  description: Agents that read documents from a catalogue and answer.
  rubric: routed_answer
  label_source: construction

answer_quality:
  description: Answers with no reference.
  rubric: answer_quality
  label_source: construction

task_success:
  description: Short agent runs.
  rubric: task_success
  label_source: construction

long_correctness:
  description: Answers of several sentences, with references.
  rubric: answer_correctness
  label_source: construction

long_groundedness:
  description: Summaries and answers of several sentences, with their sources.
  rubric: groundedness
  label_source: construction
