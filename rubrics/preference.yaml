format: 1
name: preference
description: Which of two candidates does better what was asked. Each pair is judged in both orders.
question: >-
  Which candidate does better what the user asked? What counts is following the request exactly,
  and then being right. Length, polish and position count for nothing.
labels:
  first: {score: 1, description: The first candidate is better.}
  tie: {score: 0.5, description: Neither is better.}
  second: {score: 0, description: The second candidate is better.}
