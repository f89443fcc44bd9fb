"""Sentences that each reader gets in their own language."""

from klondike_words.text import Lines, Plural, Sentences, Text, text_in

__all__ = ["Lines", "Plural", "Sentences", "Text", "text_in"]
