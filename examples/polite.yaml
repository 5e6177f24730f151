name: polite
question: Is the assistant polite to the customer?
labels: {yes: 1, no: 0}
