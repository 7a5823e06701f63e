"""CSV and TSV files, from a spreadsheet, an issue tracker or a to-do app."""
