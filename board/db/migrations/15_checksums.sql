-- SQLite cannot tell that the last page of a long value was overwritten.
ALTER TABLE attachment_data ADD COLUMN crc INTEGER;
