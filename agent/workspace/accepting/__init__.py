"""The merge queue: combining an accepted card with the person's folder, verifying that, delivering and reverting it."""
