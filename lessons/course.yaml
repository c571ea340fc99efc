id: harness-school
title: Harness School
lang: en
models:
  # Small enough to fill in a few turns. It thinks, and binds its thinking to the history.
  practice-small:
    like: claude-haiku-5-5
    contextWindow: 4000
