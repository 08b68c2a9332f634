"""Items, scopings, the decoder and the metrics: plain data and functions, no NLP imports."""
