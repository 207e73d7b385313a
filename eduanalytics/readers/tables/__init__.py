"""Any CSV, TSV, xlsx, xls or ods file as a grid of text cells."""
