"""Learn weights, error bounds and worked examples from labelled cases."""
