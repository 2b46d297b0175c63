"""All that rests on Textual. Check this folder when Textual is upgraded."""
