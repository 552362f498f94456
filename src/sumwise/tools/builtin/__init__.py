"""The tools that come with Sumwise. They import pandas only when they run, which is in the worker."""
