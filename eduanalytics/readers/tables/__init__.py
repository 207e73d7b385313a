"""Any CSV, TSV, xlsx, xls or ods file as grids of text.

A `Book` hands each sheet to its format's module, which fills a `GridBuilder`, which makes the `Grid`.
"""
