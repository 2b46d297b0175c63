"""The five rests: what each restores, and the time that it takes."""
