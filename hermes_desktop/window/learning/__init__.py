"""The Skills and Memory pages, and the review of a proposal."""
