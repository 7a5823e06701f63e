"""What is stored about running cards: the journal, leases, the queue, background jobs, spending and file edits."""
