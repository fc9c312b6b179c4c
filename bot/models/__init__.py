"""What the store keeps, as plain types with their rules. The store and the features both build on these."""
