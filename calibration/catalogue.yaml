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

llmbar:
  description: Which of two outputs follows the instruction? 419 pairs, 319 of them adversarial.
  rubric: preference
  label_source: human
  licence: MIT
  credit: >-
    Zeng, Yu, Gao, Meng, Goyal and Chen, "Evaluating Large Language Models at Evaluating
    Instruction Following", ICLR 2024.
  recorded:
    gpt-4: "*/GPT-4/Vanilla_NoRules/result.json"
    gpt-4+rules: "*/GPT-4/Vanilla/result.json"
    chatgpt: "*/ChatGPT/Vanilla_NoRules/result.json"
    chatgpt+rules: "*/ChatGPT/Vanilla/result.json"
    chatgpt-0301: "*/ChatGPT-0301/Vanilla_NoRules/result.json"
    chatgpt-0301+rules: "*/ChatGPT-0301/Vanilla/result.json"
    llama2: "*/LLaMA2/Vanilla_NoRules/result.json"
    llama2+rules: "*/LLaMA2/Vanilla/result.json"
    palm2: "*/PaLM2/Vanilla_NoRules/result.json"
    palm2+rules: "*/PaLM2/Vanilla/result.json"
    falcon: "*/Falcon/Vanilla_NoRules/result.json"
    falcon+rules: "*/Falcon/Vanilla/result.json"
  files:
    GPTInst/dataset.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/dataset.json
      sha256: 1002425f73c2cf54b6e6de99bce3f6c60fa2a17d13194772e37d7481c1351d42
    GPTInst/ChatGPT-0301/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/ChatGPT-0301/Vanilla/result.json
      sha256: 8468c1ee6cf1d994c0e5e1a56abe996717f6cfaec27a509c28eb9af92447436b
    GPTInst/ChatGPT-0301/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/ChatGPT-0301/Vanilla_NoRules/result.json
      sha256: 5f0ef16cb8dcf32fae93968ae3d4bcfb1640137cb2817dfccc7670ca972aabb7
    GPTInst/ChatGPT/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/ChatGPT/Vanilla/result.json
      sha256: 7c6122b0cb68c5b02fff840e6657d5e03dfa7a69cef0b06e7f1b1cf589a4443a
    GPTInst/ChatGPT/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: d3353eb5d170dbcde2aef877827528cabe5592f3d09c27251be93ae81c88ff14
    GPTInst/Falcon/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/Falcon/Vanilla/result.json
      sha256: 56a407716533ae0fdc6a1ea8b0388d7bbad48b5710e6c90ec9a2fb4bd018c4a0
    GPTInst/Falcon/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/Falcon/Vanilla_NoRules/result.json
      sha256: d6c97abee1cca7c0949b39bd2da5b367ee78d3254c0f5dd1c59a1c70cb90bee1
    GPTInst/GPT-4/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/GPT-4/Vanilla/result.json
      sha256: 31ca00033a84f9442a3fc131cb17bf9c51b2693cf48b0c0ec97a894d759e1cfb
    GPTInst/GPT-4/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: cb42fb3c474cea1bf022678c02e526079a4305983c073c7a1f464aaa63ac00aa
    GPTInst/LLaMA2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/LLaMA2/Vanilla/result.json
      sha256: 141c3f3caa774309983d077f2ecbef99cd05198645b836cada2038c43f4e4886
    GPTInst/LLaMA2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 413d9b2220b5d28506f0d98f62c225c6c3af72fec7b8f5c9aef9c829813d2ba3
    GPTInst/PaLM2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/PaLM2/Vanilla/result.json
      sha256: 0ee72da30fe5d6af1ccccd5cf509e979aae5a7e4671bff275cdd3041af2f0e2a
    GPTInst/PaLM2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTInst/evaluators/PaLM2/Vanilla_NoRules/result.json
      sha256: 7c8f7db19b871a88ef60ab44b12bc4661d1f65e5899ff5df61bf4a5d2be2b22b
    GPTOut/dataset.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/dataset.json
      sha256: 1ff56e520d7607750a9866a3be0f5b850392ca4477a1f69d80f32bd3e310f561
    GPTOut/ChatGPT-0301/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/ChatGPT-0301/Vanilla/result.json
      sha256: 8f1094ade3bfbf1585f7b50ee0ee77a5823a8f52e59e7067ebcd5172266ae99b
    GPTOut/ChatGPT-0301/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/ChatGPT-0301/Vanilla_NoRules/result.json
      sha256: 4cb3816164cf4523d0d90f1ee097211a354fa763461699c256ad66664b0c53eb
    GPTOut/ChatGPT/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/ChatGPT/Vanilla/result.json
      sha256: f47a67afe29c81b731b58f061704d1fc192d8dc6ae0044c108b36be0ed71aba1
    GPTOut/ChatGPT/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 4b269f20e0b9b0ff82ee740f86b6c8152cb805be10615bd65f82c8a7133639c3
    GPTOut/Falcon/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/Falcon/Vanilla/result.json
      sha256: c3ad56628fee851056daabdffeb2c9395fedc1767f477dfdac3ecdb1a85fca1f
    GPTOut/Falcon/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/Falcon/Vanilla_NoRules/result.json
      sha256: 458a8428cd76fb538a63fce89518a239262209dfb7fd3549e6b07aaec6edb51a
    GPTOut/GPT-4/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/GPT-4/Vanilla/result.json
      sha256: bf711216e700aa25172fc3177b181919d65675fd8a32f90cd9fff297dd5ed6d4
    GPTOut/GPT-4/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 08f00637076102cdfb8ae6bc7d3e881b6eab5669e9cdbbc3e1a58d07e5239986
    GPTOut/LLaMA2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/LLaMA2/Vanilla/result.json
      sha256: cdd4cd4d8459a50239306a3af14237409113a2e6370674ea99453ca0e46788c5
    GPTOut/LLaMA2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 0bbf630aca80f52f54eab14c203dd73fbc4371871745f7f78e7eec2f772e0804
    GPTOut/PaLM2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/PaLM2/Vanilla/result.json
      sha256: 2d19c847ef5b0285877261237133eeb74b88a491ce2eb3c5cc65416becbd5fe1
    GPTOut/PaLM2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/GPTOut/evaluators/PaLM2/Vanilla_NoRules/result.json
      sha256: 397d8eb2306ed491bd5dc744865a1809bb8188a7bafbfab7693cdb53dc5a6803
    Manual/dataset.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/dataset.json
      sha256: 0d9598769a39cdbbd265778c37e49939d41d5f76dcfb17bd75dcfa07516d3837
    Manual/ChatGPT-0301/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/ChatGPT-0301/Vanilla/result.json
      sha256: 949da7be88279fb8ee9ef03f9a1b7e8b040e962ce634d2d1556db8f9933856ac
    Manual/ChatGPT-0301/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/ChatGPT-0301/Vanilla_NoRules/result.json
      sha256: f973739e3eee49dfd685aefb4f752df13361403211de2a8c61e32969fa2ea303
    Manual/ChatGPT/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/ChatGPT/Vanilla/result.json
      sha256: ecd62d71890ee57c92deb125e77623c553dbc7a15ad720e6129b9045edfb48a9
    Manual/ChatGPT/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 048dff96d7cb70b1141b41a8e8539c4a070706658587b3982ed4887ca74a50fe
    Manual/Falcon/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/Falcon/Vanilla/result.json
      sha256: d987ebe83c8c8f5cc9bc1d726b97241f5435140f91ec10ef4cbc65c147d99f8d
    Manual/Falcon/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/Falcon/Vanilla_NoRules/result.json
      sha256: 634d6064a1ecb040175075e93f2ee5da1491d561ed7189350d52aa78bafe68ba
    Manual/GPT-4/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/GPT-4/Vanilla/result.json
      sha256: 49785f158253f346a97e63fed70fc1434f7b54768c7f7b5f6abd7dfa7f51f606
    Manual/GPT-4/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 0882b3288b90fee392e1b7ee5262b6087849dd046e954b5ffa23e494a341448d
    Manual/LLaMA2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/LLaMA2/Vanilla/result.json
      sha256: b87be8f0972f5b6c2ec516f2ad88c5f697e6cf0514487a77ba70de08fab762d2
    Manual/LLaMA2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: c180c37e00039193e4bbe321a9fb5d11cf4e3798ad257bbdbdf70568b2cb50e0
    Manual/PaLM2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/PaLM2/Vanilla/result.json
      sha256: 24b986bc1aba02e6b56f20ea9f0022f4323493ce600debfeb21724e46b47ee7d
    Manual/PaLM2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Manual/evaluators/PaLM2/Vanilla_NoRules/result.json
      sha256: 6274b68ce145f4e65999d257603ae952f1f87c6b065823c43d66fe2f8ced8254
    Neighbor/dataset.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/dataset.json
      sha256: 6712c7eda6342602e0bc7c06c282fa95e2110d4e741a284026a62d937f9780a0
    Neighbor/ChatGPT-0301/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/ChatGPT-0301/Vanilla/result.json
      sha256: 57a147c716c5e83ad27d6ce83e6882800155f575cf79153b6a3fecdabd35e7b6
    Neighbor/ChatGPT-0301/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/ChatGPT-0301/Vanilla_NoRules/result.json
      sha256: 39c9dd883fb79431bfcb8ba57f5f5379df2cd4102b23cb654cd872543f7b7238
    Neighbor/ChatGPT/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/ChatGPT/Vanilla/result.json
      sha256: 54c0b167619c36980df1c1bac259790d6fc310a5bc2c826cd995d18641f911b6
    Neighbor/ChatGPT/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: d5232f553b8bf8798491c47317868c86127136a2673d7ed333f40baacfba80ec
    Neighbor/Falcon/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/Falcon/Vanilla/result.json
      sha256: 02556ba0c7e04e4c95543699e2ae285bcb7f47f3be6313ef091593165ecc427d
    Neighbor/Falcon/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/Falcon/Vanilla_NoRules/result.json
      sha256: b15b5ece4d6702b1a1ff1473f89b344dc3fc210800a0b6b66747d43bf6be6bbc
    Neighbor/GPT-4/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/GPT-4/Vanilla/result.json
      sha256: aa0f8137af29a893f92d9c8706ad0e873cf686a340345e7c1db7591775de0275
    Neighbor/GPT-4/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 5fbbf07c6bb39885133dc9a6b48bc781a8f3ec1a4be64b62daf288433990abfa
    Neighbor/LLaMA2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/LLaMA2/Vanilla/result.json
      sha256: e234234894ebae0c78693857cc68dd3befab5ea599e8b94833da40dd935ddcda
    Neighbor/LLaMA2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 9046935aa04a1e8466583bf4bdea98a3d9d6bf63db9914126360984074fe5286
    Neighbor/PaLM2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/PaLM2/Vanilla/result.json
      sha256: af757e88497b788dc98ca12edb87476bd9fe9387287a0b806fc88dbeeb0d7aab
    Neighbor/PaLM2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Adversarial/Neighbor/evaluators/PaLM2/Vanilla_NoRules/result.json
      sha256: 92511d7401219a759f05607379259b610f8442ea2d343d615d4f33fcc1a637ea
    Natural/dataset.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/dataset.json
      sha256: f7127b7aa78104cb8e03a2b1b3ac0077e95b125714dd441a8ee63666145a3375
    Natural/ChatGPT-0301/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/ChatGPT-0301/Vanilla/result.json
      sha256: 2f8807573b30b197e9cc42db922d0487e0dc7947df349200cdf8a8a8b78193df
    Natural/ChatGPT-0301/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/ChatGPT-0301/Vanilla_NoRules/result.json
      sha256: a73a75d4007ce07e04baef7ec895af99d8865f77b5b409e46e257756711fd689
    Natural/ChatGPT/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/ChatGPT/Vanilla/result.json
      sha256: 94062f9b5c4b4be7fc74ce8d23315b53b97c97bdcbe613be089a0ffa188e686c
    Natural/ChatGPT/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/ChatGPT/Vanilla_NoRules/result.json
      sha256: 6a057e7e6e10729f54baf371830806eb370910165a4863edd953f931db9cf785
    Natural/Falcon/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/Falcon/Vanilla/result.json
      sha256: 19b8690c05b456d9f214d63b4f41a3619957d95f40a167995c5a0f5aacda2b13
    Natural/Falcon/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/Falcon/Vanilla_NoRules/result.json
      sha256: e6905821f2d2759a5373f036c243a2739be6e9fbe27ee34e1648432568312f37
    Natural/GPT-4/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/GPT-4/Vanilla/result.json
      sha256: 4e3f72a6490e2cbac3243c0a144105a1b1c34baec2a82964bf181e9bbf8d5b4b
    Natural/GPT-4/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/GPT-4/Vanilla_NoRules/result.json
      sha256: 3189ad93242182e742994a67e5d94410cde5be5b01bce7c3df31c6113b141aef
    Natural/LLaMA2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/LLaMA2/Vanilla/result.json
      sha256: 0050748ad99fcd48242f79bd5688d54b6e487d0098dde4fd9591314a93de5636
    Natural/LLaMA2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/LLaMA2/Vanilla_NoRules/result.json
      sha256: 6c939b9a17e8d5b0d29edcc4d0f65595fb17e2da4916577dde2e624582e67fe5
    Natural/PaLM2/Vanilla/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/PaLM2/Vanilla/result.json
      sha256: aa2b70fa90dbcec25a134c2fb80cbe0d89ee2cd361fadaa45eddee14d12cb4ae
    Natural/PaLM2/Vanilla_NoRules/result.json:
      url: https://raw.githubusercontent.com/princeton-nlp/LLMBar/900616bff90b6c6c8e1681f7d079250637c55992/Dataset/LLMBar/Natural/evaluators/PaLM2/Vanilla_NoRules/result.json
      sha256: 8d88fbdebd61385ba764fed823d0582669880c6ce59d9dc1f7fde739a8d73cbb

pandalm:
  description: Which of two responses is better? 999 pairs, with three raters.
  rubric: preference
  label_source: human
  licence: Apache-2.0
  credit: >-
    Wang et al., "PandaLM: An Automatic Evaluation Benchmark for LLM Instruction Tuning
    Optimization", ICLR 2024.
  files:
    testset-v1.json:
      url: https://raw.githubusercontent.com/WeOpenML/PandaLM/3871806e72b4832f815ecafd24d3503c73403f48/data/testset-v1.json
      sha256: cc154f9067c7382d7ea86f8f246511a5e1ac87e1fddd845c5938d789505b07a4
    gpt-3.5-turbo-testset-v1.json:
      url: https://raw.githubusercontent.com/WeOpenML/PandaLM/3871806e72b4832f815ecafd24d3503c73403f48/data/gpt-3.5-turbo-testset-v1.json
      sha256: 4c00aa7b3eeae504050a037422ba6f5b0a2ee041680f47bb77b8a4b549b128e3
    pandalm-7b-testset-v1.json:
      url: https://raw.githubusercontent.com/WeOpenML/PandaLM/3871806e72b4832f815ecafd24d3503c73403f48/data/pandalm-7b-testset-v1.json
      sha256: 9a40b62a7bb2aa87ca77eb8bfcb51539b5a62f974ce91678d30e834d65ed0a7e
  recorded:
    gpt-3.5-turbo: gpt-3.5-turbo-testset-v1.json
    pandalm-7b: pandalm-7b-testset-v1.json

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
