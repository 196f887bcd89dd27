"""Wording and drawing: a result as sentences, tables and charts. It computes no statistic."""
