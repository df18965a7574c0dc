from tests.llm.mock import model  # noqa: F401
