"""What a person configures: `config.yaml` and its options, API keys, profiles, toolsets and budgets."""
