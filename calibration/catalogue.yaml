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
    NQ301_gpt-4.tsv:
      url: https://raw.githubusercontent.com/ehsk/OpenQA-eval/8b9317d0f0c92b52e1c71c0168dff74b5f76a5f4/data/NQ301_gpt-4.tsv
      sha256: 90ac9b7d868726908802d42d8f846b2f61e8bda557c352d8188a8965d9437ac6
    NQ301_text-davinci-003.tsv:
      url: https://raw.githubusercontent.com/ehsk/OpenQA-eval/8b9317d0f0c92b52e1c71c0168dff74b5f76a5f4/data/NQ301_text-davinci-003.tsv
      sha256: becc5e8a146f3c8f646c4b31a05cab4436bdf31fb1f86367e61ebeeef79a27e3
  recorded:
    gpt-4: NQ301_gpt-4.tsv
    text-davinci-003: NQ301_text-davinci-003.tsv
    bem: NQ301_BEM.tsv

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

agentprocessbench:
  description: Did a search agent get it right? 250 runs on 50 HotpotQA questions.
  rubric: task_success
  label_source: human
  licence: none stated
  credit: >-
    Fan et al., "AgentProcessBench: Diagnosing Step-Level Process Quality in Tool-Using Agents",
    arXiv:2603.14465.
  files:
    hotpotqa.jsonl:
      url: https://raw.githubusercontent.com/RUCBM/AgentProcessBench/0a42606b178a8c69d40c5765dc05c342f921e578/data/AgentProcessBench/hotpotqa.jsonl
      sha256: 160eef2ded872d8dc6ddf4cee5752295fda691b6a9e99b5bafc2d484e6309c57
    judges/hotpotqa__blind_gpt-5.2-medium.jsonl:
      url: https://raw.githubusercontent.com/RUCBM/AgentProcessBench/0a42606b178a8c69d40c5765dc05c342f921e578/eval/results/GPT-5.2-Thinking%20%28medium%29%20/hotpotqa__blind_gpt-5.2-medium.jsonl
      sha256: c9fd87769f4e4d3465806f628dc3224ce46fd9ac9bdbe0f46e6897cd9f988480
    judges/hotpotqa__blind_Qwen3-4B-Instruct-2507.jsonl:
      url: https://raw.githubusercontent.com/RUCBM/AgentProcessBench/0a42606b178a8c69d40c5765dc05c342f921e578/eval/results/Qwen3-4B-Instruct-2507/hotpotqa__blind_Qwen3-4B-Instruct-2507.jsonl
      sha256: c5ae10fa03044f7b55bbcfa79a92096aa679210f3eab9ca853496ea126b8db33
    judges/hotpotqa__blind_Qwen3-4B-Non-Thinking.jsonl:
      url: https://raw.githubusercontent.com/RUCBM/AgentProcessBench/0a42606b178a8c69d40c5765dc05c342f921e578/eval/results/Qwen3-4B/hotpotqa__blind_Qwen3-4B-Non-Thinking.jsonl
      sha256: 0d18879bbf42db153546ae4bcdb83cc50730a5b6874b9f16d08300925a0c7254
  recorded:
    gpt-5.2-medium: judges/hotpotqa__blind_gpt-5.2-medium.jsonl
    qwen3-4b-instruct-2507: judges/hotpotqa__blind_Qwen3-4B-Instruct-2507.jsonl
    qwen3-4b-non-thinking: judges/hotpotqa__blind_Qwen3-4B-Non-Thinking.jsonl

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
