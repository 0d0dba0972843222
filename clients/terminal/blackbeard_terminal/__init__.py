"""The terminal client behind `blackbeard play`. It offers no imports.

A `str` given to Textual is markup, so whatever came from a person or a server goes as `Content`.
"""
