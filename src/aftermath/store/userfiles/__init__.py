"""Text files that users write: reading them, and editing what they have prepared."""
