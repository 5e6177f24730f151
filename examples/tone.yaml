name: tone
question: How did the assistant treat the customer?
labels:
  polite: {score: 1, description: Friendly and helpful.}
  cold: {score: 0.5, description: Correct but brusque.}
  rude: {score: 0, description: Insulting or dismissive.}
