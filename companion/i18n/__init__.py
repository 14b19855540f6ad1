"""Reasons as whole sentences, in English or Spanish. The name below is the public one."""

from companion.i18n.sentences import say

__all__ = ["say"]
