"""Background jobs that ask a model: reflection, revising a proposal, and trials of a skill."""
