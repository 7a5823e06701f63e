"""CSV and TSV files, from a spreadsheet, Jira, Linear or GitHub."""
