import pytest
import sqlalchemy as sa

from bot.model.tasks import Priority
from bot.store import budgets, jobs, tables
from bot.store.database import open_database, open_pool


@pytest.fixture
def connection(database_url):
    engine = open_database(database_url)
    with engine.begin() as connection:
        yield connection
    engine.dispose()


def add(connection, name, topic=None, lane="a"):
    return jobs.add(connection, jobs.NewJob(name, name, 1, lane, topic, name, 10, 10, Priority.PERSON, None))


def test_the_migrations_make_the_declared_tables(connection):
    declared = [table for table in vars(tables).values() if isinstance(table, sa.TableClause)]
    assert {table.name for table in declared} == set(sa.inspect(connection).get_table_names()) - {"relnote_version"}
    for table in declared:
        made = {column["name"]: column["type"] for column in sa.inspect(connection).get_columns(table.name)}
        for column in table.columns:
            assert made[column.name]._type_affinity is column.type._type_affinity, (table.name, column.name)


def test_a_machine_that_vanishes_in_a_transaction_cannot_keep_its_locks(postgres_url):
    reviews = open_database(postgres_url)
    for engine in (reviews, open_pool(reviews.url, 1, durable=True)):
        with engine.connect() as connection:
            assert connection.exec_driver_sql("SHOW idle_in_transaction_session_timeout").scalar() == "20s"
        engine.dispose()


def test_refreshes_merge_and_commands_do_not(connection):
    for name, topic in [("r1", "refresh"), ("c1", None), ("r2", "refresh"), ("c2", None)]:
        add(connection, name, topic)
    add(connection, "elsewhere", "refresh", lane="b")
    runs = []
    while claim := jobs.claim_next(connection, "a", 20):
        runs.append(claim.tasks)
        jobs.finish(connection, claim, "done")
    assert runs == [("r1", "r2"), ("c1",), ("c2",)]


def test_a_waiting_command_holds_back_later_commands_but_no_refresh(connection):
    for name, topic in [("c1", None), ("c2", None), ("r1", "refresh")]:
        add(connection, name, topic)
    jobs.postpone(connection, jobs.claim_next(connection, "a", 20), 50, 1)
    refresh = jobs.claim_next(connection, "a", 20)
    jobs.finish(connection, refresh, "done")
    assert refresh.tasks == ("r1",)
    assert jobs.claim_next(connection, "a", 49) is None
    assert [jobs.backlog(connection, now).overdue_seconds for now in (40, 60)] == [0, 10]
    assert jobs.backlog(connection, 20) == jobs.Backlog(waiting=2, oldest_seconds=10, overdue_seconds=0)
    assert jobs.claim_next(connection, "a", 50).tasks == ("c1",)


def test_a_second_claim_ends_the_first(connection):
    add(connection, "c1")
    first, second = jobs.claim_next(connection, "a", 20), jobs.claim_next(connection, "a", 20)
    assert (jobs.is_held(connection, first), jobs.is_held(connection, second), second.starts) == (False, True, 2)
    assert not jobs.finish(connection, first, "done")


@pytest.mark.parametrize(("state", "taken_again"), [("done", False), ("failed", True)])
def test_only_a_failed_delivery_is_taken_again(connection, state, taken_again):
    assert [add(connection, "c1"), add(connection, "c1")] == [True, False]
    jobs.finish(connection, jobs.claim_next(connection, "a", 20), state)
    assert add(connection, "c1") is taken_again


def test_pruning_spares_what_is_unfinished(connection):
    add(connection, "c1")
    add(connection, "c2")
    jobs.finish(connection, jobs.claim_next(connection, "a", 20), "done")
    assert [jobs.prune(connection, 5, 10), jobs.prune(connection, 99, 10)] == [0, 1]
    assert jobs.claim_next(connection, "a", 20).tasks == ("c2",)


def test_writes_fit_every_window(connection):
    limits = {60: 2, 3_600: 3}
    waits = [budgets.spend(connection, 1, limits, now) for now in (100, 110, 120, 160, 300)]
    assert waits == [0, 0, 40, 0, 3_400]
    assert budgets.spend(connection, 2, limits, 300) == 0


def test_a_pause_of_unstated_length_doubles_while_the_limit_lasts(connection):
    lengths = []
    for now in (1_000, 1_061, 1_182, 9_000):
        budgets.pause(connection, 1, 60, now, growing=True)
        lengths.append(budgets.wait(connection, 1, {}, now))
    assert lengths == [60, 120, 240, 60]


def add_for(connection, lane, installation, priority, topic="refresh"):
    jobs.add(connection, jobs.NewJob(None, "d", installation, lane, topic, "", 10, 10, priority, None))


def test_due_lanes_go_by_priority_and_then_by_installation_in_turn(connection):
    for lane, installation in [("a1", 1), ("a2", 1), ("a3", 1), ("b1", 2), ("b2", 2)]:
        add_for(connection, lane, installation, Priority.BULK)
    add_for(connection, "a3", 1, Priority.PERSON)
    add_for(connection, "group", 1, Priority.MERGE_QUEUE)
    assert list(jobs.due_lanes(connection, 20, 9)) == ["group", "a3", "a1", "b1", "a2", "b2"]
    assert jobs.due_lanes(connection, 5, 9) == {}
    assert jobs.claim_next(connection, "a3", 20).priority is Priority.PERSON


def test_a_persons_command_hurries_the_one_that_it_cannot_overtake(connection):
    add_for(connection, "a", 1, Priority.BULK, topic=None)
    jobs.postpone(connection, jobs.claim_next(connection, "a", 20), 3_600, 0)
    add_for(connection, "a", 1, Priority.PERSON, topic=None)
    assert jobs.due_lanes(connection, 20, 9) == {"a": Priority.PERSON}
