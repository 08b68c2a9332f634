"""One module a format, named after it, and imported only when a file in that format is read.

A format of text has `blocks(text, options)`, and a binary one has `extract(data, options)`.
"""
