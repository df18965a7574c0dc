"""Looking into a running deployment's database."""

from sqlalchemy import NullPool, create_engine, text

from bot.store.database import parse_url


def query(deployment, statement, **values):
    """`{dbos}` stands for the schema of DBOS's tables."""
    url = parse_url(deployment.settings.get("DATABASE_URL") or f"sqlite:///{deployment.folder / 'relnote.db'}")
    schema = "main" if url.drivername == "sqlite" else "dbos"
    with create_engine(url, poolclass=NullPool).begin() as connection:
        result = connection.execute(text(statement.replace("{dbos}", schema)), values)
        return result.all() if result.returns_rows else None
